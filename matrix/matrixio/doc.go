// Package matrixio reads and writes payoff matrices.
//
// It reads them as people type them and as programs save them: inline text, CSV and TSV, Excel workbooks, Markdown
// tables, nested brackets and Gambit's .nfg files. Every number is read exactly. Text that could mean two things is
// refused, and the error names the option that settles it. All errors about the content are [fault.ErrInput].
//
// It writes them as CSV or .nfg. A label stays text in both.
package matrixio
