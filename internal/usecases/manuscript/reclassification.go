package manuscript

import (
	"fmt"

	"github.com/doctool/doctool/internal/domain/document"
)

// describeReclassifications returns a note for each of the first few reclassified lines, and one that counts the rest.
// A line that existed has its old address, which a later call can use whether or not the edit is saved.
func describeReclassifications(reclassified []document.Reclassification) (notes []string) {
	const maxListedCount = 5
	for _, item := range reclassified[:min(len(reclassified), maxListedCount)] {
		subject, reading, text := item.Line.GetOrigin().String(), describeReading(item.After), item.After.Text
		switch item.Kind {
		case document.Joined:
			reading, text = "part of the preceding "+reading, item.Before.Text
		case document.Split:
			subject, reading = "part of "+subject, "a separate line of "+reading
		}
		notes = append(notes, fmt.Sprintf("%s is read as %s after this edit, not as %s: %s", subject, reading, describeReading(item.Before), document.TruncateText(text, 40)))
	}
	if len(reclassified) > maxListedCount {
		notes = append(notes, fmt.Sprintf("%d lines in all are read with another type or speaker after this edit", len(reclassified)))
	}
	return notes
}

func describeReading(fields document.Fields) string {
	if fields.Speaker == "" {
		return fields.Type.String()
	}
	return "dialogue by " + document.TruncateText(fields.Speaker, 30)
}
