package charset

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/document"
)

// newDecodeError returns the error for data, the content of the file called name, whose text is valid only up to the end
// of validPrefix. If no encoding was named, it shows the invalid line in each likely encoding, and suggests only reads:
// most byte sequences are valid in several encodings, and a write in the wrong one corrupts the file.
func (c Charset) newDecodeError(name, data, validPrefix string) error {
	err := diagnostic.New(diagnostic.BadEncoding, "%s is not valid %s at line %d", name, c, strings.Count(validPrefix, "\n")+1)
	switch {
	case c.bom != "":
		return err.WithHint("its byte order mark indicates %s, so the file is damaged at that line", c)
	case c.name != "":
		return err.WithHint("name another %s, such as gb18030, big5, shift_jis or windows-1252, or repair that line", call.Input("encoding"))
	}
	lineStart := strings.LastIndexAny(validPrefix, "\r\n") + 1
	line, _, _ := strings.Cut(data[lineStart:], "\n")
	for _, encodingName := range listLikelyEncodings(line) {
		candidate, _ := LookupCharset(encodingName) // every listed name is known
		if candidate.ValidateText(name, data, candidate.DecodeText(data)) != nil {
			continue
		}
		sample := document.TruncateText(strings.TrimSpace(candidate.DecodeText(line)), 60)
		err.WithCandidates(diagnostic.Candidate{Text: fmt.Sprintf("%s: %s", encodingName, sample)}).
			WithSuggestions(call.SuggestCommand("read it as "+encodingName, "list",
				"in", "*", "match", `[^\x00-\x7f]`, "regex", "true", "limit", "3", "encoding", encodingName))
	}
	return err.WithHint("repeat the call with the %s in which the text is correct", call.Input("encoding"))
}

// listLikelyEncodings returns the legacy encodings to show for line, the most likely first. Western text has fewer
// bytes outside ASCII than inside it, and East Asian text has more.
func listLikelyEncodings(line string) []string {
	highByteCount := 0
	for i := range len(line) {
		if line[i] >= utf8.RuneSelf {
			highByteCount++
		}
	}
	if 2*highByteCount < len(line) {
		return []string{"windows-1252", "macroman", "gb18030"}
	}
	return []string{"gb18030", "big5", "shift_jis", "euc-kr", "windows-1251"}
}
