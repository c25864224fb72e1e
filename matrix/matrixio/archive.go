package matrixio

import (
	"archive/zip"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"path"
	"strings"

	"github.com/saddle-solver/saddle/fault"
)

// checkArchive pays for a workbook's parts before they are unpacked, and refuses a sheet whose XML is broken.
// Excelize takes such a fault for the end of the sheet, and the rows above it would pass for the matrix.
func checkArchive(b *budget, packed *strings.Reader) error {
	archive, err := zip.NewReader(packed, packed.Size())
	if err != nil {
		return errUnreadable(err)
	}
	var size uint64
	for _, part := range archive.File {
		if size += min(part.UncompressedSize64, MaxBytes+1); size > MaxBytes {
			return fault.Input("the workbook is too large: the limit is %d MiB once it is unpacked", MaxBytes>>20)
		}
	}
	if err := b.spend(int(size) * bytesPerUnpacked); err != nil {
		return err
	}
	for _, part := range archive.File {
		if path.Base(path.Dir(part.Name)) != "worksheets" || path.Ext(part.Name) != ".xml" {
			continue
		}
		if err := checkXML(part); err != nil {
			return errUnreadable(fmt.Errorf("%s: %w", part.Name, err))
		}
		if err := b.ctx.Err(); err != nil {
			return err
		}
	}
	return nil
}

func checkXML(part *zip.File) error {
	content, err := part.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	for decoder := xml.NewDecoder(content); err == nil; {
		_, err = decoder.Token()
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

func errUnreadable(cause error) error {
	return fault.Input("this is not a readable .xlsx workbook: %w", cause)
}
