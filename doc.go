// Package saddle says who wins a two-player game with perfect play, and how.
//
// Hand [Solve] any [game.Game]: one from the games packages or the catalog, or your own, built with [game.New].
// Every answer is exact. Work that is stopped early returns what it had proved, and never a guess.
package saddle
