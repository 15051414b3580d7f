package command

import (
	"encoding/binary"
	"errors"
	"strconv"

	"github.com/cespare/xxhash/v2"

	"github.com/doctool/doctool/internal/cli/output"
	"github.com/doctool/doctool/internal/cli/receipt"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/op"
	"github.com/doctool/doctool/internal/domain/selector"
	"github.com/doctool/doctool/internal/usecases"
)

// EditCommand is the kong struct of a command that is one operation. It runs alone or as a
// statement of a transaction, from argv, do, patch, MCP and HTTP alike. It embeds [WriteFlags].
type EditCommand interface {
	// BuildOperation validates the flags and returns the operation. It does no I/O.
	BuildOperation() (op.Operation, error)
	getWriteFlags() WriteFlags
}

// executeEdit runs input as a write of its own. With --one, an edit that may select several elements runs as a
// transaction of one statement.
func (s *session) executeEdit(input EditCommand) (output.Result, error) {
	operation, err := input.BuildOperation()
	if err != nil {
		return output.Result{}, err
	}
	loadedStatement, requiresSingleMatch := stripCallLevelInputs(s.loadedCall), s.Call.IsEnabled("one")
	executeAsTransaction := func() (output.Result, error) {
		return s.executeTransaction(transaction{[]parsedStatement{{Call: loadedStatement, Line: 1}}, "statement"}, input.getWriteFlags())
	}
	if requiresSingleMatch && operation.RequiresPreview() {
		return executeAsTransaction()
	}
	result, err := s.applyOperation(operation, []call.Call{loadedStatement}, input.getWriteFlags())
	if errors.Is(err, op.ErrNeedsBatch) {
		if requiresSingleMatch {
			return executeAsTransaction()
		}
		err = diagnostic.New(diagnostic.Precondition, "%s takes exactly one address, not a selector", s.Call.Command).
			WithHint("a transaction takes the selector, and previews it").
			WithSuggestions(call.SuggestTransaction("preview it as a transaction", stripCallLevelInputs(s.Call)))
	}
	return result, s.addCreationSuggestion(err)
}

// applyOperation writes operation, which was built from calls, and returns its receipt.
func (s *session) applyOperation(operation op.Operation, calls []call.Call, flags WriteFlags) (output.Result, error) {
	edit := usecases.Edit{Operation: operation, PinnedRevisions: listPinnedRevisions(calls)}
	request := usecases.WriteRequest{Mutation: edit}
	// Only pinned addresses distinguish a retry from a second, identical request.
	if len(edit.PinnedRevisions) > 0 {
		request.IdempotencyKey = computeIdempotencyKey(calls)
	}
	written, err := s.applyMutation(request, flags)
	if err != nil {
		return output.Result{Revision: written.Revision}, addRenumberingSuggestion(err, calls)
	}
	if _, isBatch := operation.(usecases.Batch); !isBatch {
		calls = nil
	}
	written.Advice.AddAdvice(describeRemainders(written.Edit, calls))
	written.Advice.Notes = append(s.inputNotes, written.Advice.Notes...)
	result := receipt.FormatEdit(written, flags.Diff)
	return s.finishWriteResult(result, written, call.SuggestRetry("apply exactly this", "apply", "true")), nil
}

// listPinnedRevisions returns the revisions to which the addresses in calls are pinned.
func listPinnedRevisions(calls []call.Call) []string {
	var revisions []string
	for _, c := range calls {
		for _, arg := range c.Args {
			switch arg.Name {
			case "in", string(op.Before), string(op.After), string(op.Into):
				revisions = append(revisions, selector.ExtractRevisions(arg.Value)...)
			}
		}
	}
	return revisions
}

// computeIdempotencyKey hashes the commands and inputs of calls, whatever the order of their
// flags. The history stores the key, so the encoding must not change.
func computeIdempotencyKey(calls []call.Call) string {
	var encoded []byte
	appendString := func(text string) { encoded = append(binary.AppendUvarint(encoded, uint64(len(text))), text...) }
	for _, c := range calls {
		appendString(c.Command)
		for _, param := range FindCommand(c.Command).Input.GetParams() {
			for _, value := range c.GetValues(param.Name) {
				appendString(param.Name)
				appendString(value)
			}
		}
	}
	return strconv.FormatUint(xxhash.Sum64(encoded), 36)
}
