package command

import (
	"errors"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/usecases"
)

// suggestScript suggests a do call of statements.
func suggestScript(reason string, statements ...string) call.Suggestion {
	// A statement with a here-document spans several lines, and each is one -e flag.
	return call.SuggestCommand(reason, "do").WithValues("statement", strings.Split(strings.Join(statements, "\n"), "\n")...)
}

// suggestEdits suggests calls as one command: the call itself, or a transaction of several.
func suggestEdits(reason string, calls []call.Call) call.Suggestion {
	if len(calls) == 1 {
		return call.Suggestion{Call: calls[0], Reason: reason}
	}
	statements := make([]string, len(calls))
	for index, c := range calls {
		statements[index] = GetSchemas(c.Command).FormatUnquotedStatement(c)
	}
	return suggestScript(reason, statements...)
}

// addRenumberingSuggestion adds to a [usecases.EpisodeNumberError] the transaction of calls
// followed by the renumbering of the later episodes. It returns any other err unchanged.
func addRenumberingSuggestion(err error, calls []call.Call) error {
	collision, ok := errors.AsType[*usecases.EpisodeNumberError](err)
	if !ok {
		return err
	}
	failure := diagnostic.FromError(collision.Err)
	if len(failure.Suggestions) > 0 {
		return failure
	}
	statements := formatStatements(append(slices.Clip(calls), collision.Renumbering))
	if len(strings.Join(statements, "")) > maxInlineBytes {
		return failure.WithHint("in a transaction, follow it with: %s", statements[len(statements)-1])
	}
	return failure.WithSuggestions(suggestScript("renumber the later episodes too", statements...))
}
