package receipt

import (
	"cmp"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/domain/address"
	"github.com/doctool/doctool/internal/domain/changeset"
	"github.com/doctool/doctool/internal/domain/diff"
	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/field"
)

// changeFormatter formats the changes of an edit's receipt.
type changeFormatter struct {
	isDryRun, isSingleTarget bool
	// maxBytes bounds each text. 0 means no limit.
	maxBytes int
}

// formatTarget describes the target of a single-address edit: its change and, for a
// structural change, its neighbors.
func (f changeFormatter) formatTarget(target changeset.Target) output.Record {
	if target.Kind == 0 {
		// Another element was joined into the target, or only its descendants changed.
		return f.appendAddress(nil, target.Change).AppendText("text", truncateText(changeset.FormatFields(target.After), f.maxBytes)).AppendInt("lines", target.LineCount)
	}
	record := f.formatChange(target.Change)
	if target.Kind == document.Edited {
		return record
	}
	if max(target.From.Level, target.To.Level) != document.LineLevel {
		record = record.AppendInt("lines", target.LineCount)
	}
	appendExcerpt := func(key string, fields *document.Fields) {
		if fields != nil {
			record = record.AppendText(key, truncateText(changeset.FormatFields(*fields), maxSampleBytes))
		}
	}
	if target.Kind == document.Inserted {
		appendExcerpt("first", target.FirstLine)
	}
	appendExcerpt("above", target.Above)
	appendExcerpt("below", target.Below)
	return record
}

// formatChange describes one change.
func (f changeFormatter) formatChange(change changeset.Change) output.Record {
	record := output.Record{}.AppendText("op", change.Kind.String())
	switch {
	case change.Part != "":
		return f.formatAuxiliaryChange(change)
	case change.Kind == document.Edited:
		before, after, fieldNames := CompareFields(change)
		record = f.appendAddress(nil, change)
		if !f.isSingleTarget {
			record = record.AppendNonEmpty("field", fieldNames)
		}
		// A sample that stands for no other change shows every edit in it, since several statements may have made them.
		if prefixLength, suffixLength := document.MeasureCommonAffixes(before, after); change.GroupSize == 1 && len(before)-prefixLength-suffixLength > f.maxBytes {
			before, after = diff.TrimAroundChanges(before, after)
			return appendBeforeAndAfter(record, before, after, MaxTargetBytes)
		}
		return appendBeforeAndAfter(record, before, after, f.maxBytes)
	case change.MergeTarget != nil:
		record = f.appendAddress(output.Record{}.AppendText("op", "joined"), *change.MergeTarget)
		return record.AppendText("from", change.From.String()).AppendText("before", truncateText(changeset.FormatFields(change.Before), f.maxBytes))
	case change.Kind == document.Deleted:
		record = record.AppendText("addr", change.From.String()).AppendText("before", truncateText(changeset.FormatFields(change.Before), f.maxBytes))
		if change.From.Level != document.LineLevel && !f.isSingleTarget {
			record = record.AppendInt("lines", change.LineCount)
		}
		return record
	}
	record = f.appendAddress(record, change)
	if change.Kind == document.Moved && f.isDryRun {
		record = record.AppendText("will_be", change.To.WithRevision("").String())
	} else if change.Kind == document.Moved {
		record = record.AppendText("from", change.From.String())
	}
	return record.AppendText("text", truncateText(cmp.Or(change.AfterSource, changeset.FormatFields(change.After)), f.maxBytes))
}

// formatAuxiliaryChange describes a change to data outside the elements, such as a comment.
func (f changeFormatter) formatAuxiliaryChange(change changeset.Change) output.Record {
	record := output.Record{}.AppendText("op", change.Kind.String()).AppendText("part", change.Part).AppendNonEmpty("id", change.ID)
	if change.To != (address.Address{}) {
		record = f.appendAddress(record, change)
	}
	switch change.Kind {
	case document.Inserted:
		return record.AppendText("text", truncateText(change.AfterSource, f.maxBytes))
	case document.Deleted:
		return record.AppendText("before", truncateText(change.BeforeSource, f.maxBytes))
	}
	return appendBeforeAndAfter(record, change.BeforeSource, change.AfterSource, f.maxBytes)
}

// appendAddress appends the address of change's element in the revision on disk. In a dry run
// an inserted element has none, so its future position is given as will_be.
func (f changeFormatter) appendAddress(record output.Record, change changeset.Change) output.Record {
	switch {
	case !f.isDryRun:
		return record.AppendText("addr", change.To.String())
	case change.From == address.Address{}:
		return record.AppendText("will_be", change.To.WithRevision("").String())
	}
	return record.AppendText("addr", change.From.String())
}

// CompareFields returns the old and new value of an edited element, and the names of the
// changed fields. fieldNames is empty if only the text changed.
func CompareFields(change changeset.Change) (before, after, fieldNames string) {
	changedFields := field.ListChangedFields(change.Before, change.After)
	switch {
	case len(changedFields) == 0:
		return change.BeforeSource, change.AfterSource, "markup"
	case len(changedFields) == 1 && changedFields[0] == field.Text:
		return change.Before.Text, change.After.Text, ""
	case len(changedFields) == 1:
		return changedFields[0].FormatValue(change.Before), changedFields[0].FormatValue(change.After), changedFields[0].String()
	}
	before, after = change.BeforeSource, change.AfterSource
	if change.Before.Type != change.After.Type {
		before, after = change.Before.Type.String()+" "+before, change.After.Type.String()+" "+after
	}
	return before, after, field.JoinNames(changedFields)
}

// truncateText returns the first maxBytes of text, or all of it if maxBytes is 0.
func truncateText(text string, maxBytes int) string {
	if maxBytes == 0 {
		return text
	}
	return document.ExtractContext(text, 0, 0, maxBytes)
}

// appendBeforeAndAfter appends before and after, each truncated to maxBytes around their
// difference unless maxBytes is 0.
func appendBeforeAndAfter(record output.Record, before, after string, maxBytes int) output.Record {
	if maxBytes > 0 {
		prefixLength, suffixLength := document.MeasureCommonAffixes(before, after)
		before = document.ExtractContext(before, prefixLength, len(before)-suffixLength, maxBytes)
		after = document.ExtractContext(after, prefixLength, len(after)-suffixLength, maxBytes)
	}
	return record.AppendText("before", before).AppendText("after", after)
}
