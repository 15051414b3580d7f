// Package address defines the positional names of episodes, scenes and lines, and ranges of them.
//
//	ep_3                the episode numbered 3
//	ep_19.2             the second of several episodes numbered 19
//	ep_3/sc_2           its second scene; sc_0 is the text before the first heading
//	ep_3/sc_2#5         the fifth line of that scene
//	ep_3/sc_2#5@k3f9a2  the same line, pinned to revision k3f9a2
//	ep_3..ep_7          a closed range
//	ep_1/sc_2#3..#9     the end may omit the parts that it shares with the start
//	ep_3..end           a range to the end of the document
//
// Parsing ignores letter case and leading zeros. The package checks syntax only: it does not know which elements exist.
package address

import (
	"strconv"
	"strings"
)

// RevisionLength is the number of characters in a revision, each of which is in a-z or 0-9.
const RevisionLength = 6

// Address names an episode, a scene or a line by its position.
type Address struct {
	Level Level
	// Episode is the episode number. Occurrence counts from 1 among episodes with that number, or is 0 if omitted.
	Episode, Occurrence int
	// Scene counts from 0 and Line from 1. Each is 0 if Level does not reach it.
	Scene, Line int
	// Revision is the revision that the address is pinned to, or "".
	Revision string
}

// ParseAddress parses text, and reports whether it is a well-formed address.
func ParseAddress(text string) (Address, bool) {
	rest, revision, isPinned := strings.Cut(strings.ToLower(text), "@")
	if isPinned && (len(revision) != RevisionLength || strings.Trim(revision, "abcdefghijklmnopqrstuvwxyz0123456789") != "") {
		return Address{}, false
	}
	consumeNumber := func(prefix string, destination *int) bool {
		afterPrefix, hasPrefix := strings.CutPrefix(rest, prefix)
		afterDigits := strings.TrimLeft(afterPrefix, "0123456789")
		if !hasPrefix {
			return false
		}
		number, err := strconv.ParseInt(afterPrefix[:len(afterPrefix)-len(afterDigits)], 10, 32)
		if err == nil {
			*destination, rest = int(number), afterDigits
		}
		return err == nil
	}
	a := Address{Level: EpisodeLevel, Revision: revision}
	if !consumeNumber("ep_", &a.Episode) || consumeNumber(".", &a.Occurrence) && a.Occurrence == 0 {
		return Address{}, false
	}
	if consumeNumber("/sc_", &a.Scene) {
		a.Level = SceneLevel
		if consumeNumber("#", &a.Line) {
			a.Level = LineLevel
		}
	}
	return a, rest == ""
}

func (a Address) String() string {
	var buffer [48]byte
	return string(a.AppendTo(buffer[:0]))
}

// AppendTo appends the canonical form of a to buffer.
func (a Address) AppendTo(buffer []byte) []byte {
	buffer = strconv.AppendInt(append(buffer, "ep_"...), int64(a.Episode), 10)
	if a.Occurrence > 0 {
		buffer = strconv.AppendInt(append(buffer, '.'), int64(a.Occurrence), 10)
	}
	if a.Level >= SceneLevel {
		buffer = strconv.AppendInt(append(buffer, "/sc_"...), int64(a.Scene), 10)
	}
	if a.Level == LineLevel {
		buffer = strconv.AppendInt(append(buffer, '#'), int64(a.Line), 10)
	}
	if a.Revision != "" {
		buffer = append(append(buffer, '@'), a.Revision...)
	}
	return buffer
}

// WithRevision returns a pinned to revision, or unpinned if revision is "".
func (a Address) WithRevision(revision string) Address {
	a.Revision = revision
	return a
}

// GetParent returns the address of the scene or episode that contains a.
func (a Address) GetParent() Address {
	a.Line = 0
	if a.Level == SceneLevel {
		a.Scene = 0
	}
	a.Level--
	return a
}

// GetAncestor returns the address at level that contains a, or a itself if it is not deeper than level.
func (a Address) GetAncestor(level Level) Address {
	for a.Level > level {
		a = a.GetParent()
	}
	return a
}

// GetChild returns the address of the child of a at a zero-based index.
func (a Address) GetChild(index int) Address {
	a.Level++
	if a.Level == SceneLevel {
		a.Scene = index
	} else {
		a.Line = index + 1
	}
	return a
}

// NamesEpisode reports whether a names the episode of other. Without an occurrence, a names each episode with its number.
func (a Address) NamesEpisode(other Address) bool {
	return a.Episode == other.Episode && (a.Occurrence == 0 || a.Occurrence == max(other.Occurrence, 1))
}
