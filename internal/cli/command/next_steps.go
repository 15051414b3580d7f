package command

import (
	"cmp"
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/cli/schema"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/selector"
)

// BuildNextSteps converts suggestions to the next steps of r. An agent runs a
// next step without reading it, so every one passes through this function:
//
//   - A guess becomes a read or a dry run, without apply or force.
//   - A suggestion is omitted if it widens the selection, overrides an explicit
//     false, or repeats the call.
//   - A suggestion for a failed call is omitted if it would fail too.
func (r *Response) BuildNextSteps(suggestions ...call.Suggestion) []call.Suggestion {
	var steps []call.Suggestion
	for _, suggestion := range suggestions {
		step := r.resolveSuggestion(suggestion)
		if violatesRequest(r.Call, step.Call, suggestion.IsRetry()) {
			continue
		}
		isViable := true
		if !step.IsExact {
			step.Call, isViable = convertToPreview(step.Call)
		}
		// A guess that needs force has no safe form, so the caller has to decide.
		if !step.IsExact && suggestion.IsEnabled("force") {
			isViable = false
			if r.Err != nil {
				r.Err.WithHint("%s", strings.TrimSpace(r.Err.Hint+"\nto "+step.Reason+", add --force"))
			}
		}
		// An empty retry is exempt, because r.Call is then the parser's correction of the caller's call.
		if len(suggestion.Args)+len(suggestion.DroppedInputs) > 0 && step.IsEqual(r.resolveSuggestion(call.SuggestRetry("")).Call) {
			continue
		}
		if isViable && r.Err != nil && r.verifier != nil {
			step, isViable = r.verifier.verifyStep(step, r.Err)
		}
		if isViable && !slices.ContainsFunc(steps, func(other call.Suggestion) bool { return other.IsEqual(step.Call) }) {
			steps = append(steps, step)
		}
	}
	return steps
}

// resolveSuggestion expands suggestion to a complete call with the caller's
// global inputs. It omits an --output that r has used, which would now collide.
// It does not apply the rules of [Response.BuildNextSteps].
func (r *Response) resolveSuggestion(suggestion call.Suggestion) call.Suggestion {
	original := r.Call
	if r.Err == nil {
		original = original.WithoutInputs("output")
	}
	step := suggestion.ApplyTo(original)
	if step.Statements != nil {
		step = suggestScript(step.Reason, formatStatements(step.Statements)...)
	}
	spec := FindCommand(step.Command)
	if !suggestion.IsRetry() {
		for _, arg := range original.WithoutInputs("output", "force", "format", "null").Args {
			if !step.HasInput(arg.Name) && isInherited(arg, suggestion, spec) {
				step.Call = step.WithInput(arg.Name, arg.Value)
			}
		}
	}
	file, _ := step.GetValue("file")
	step.Call = step.WithoutInputs("file")
	if file = cmp.Or(file, r.Globals.File); file != "" && spec != nil && spec.Effect != schema.EffectNone {
		step.Args = slices.Insert(step.Args, 0, call.Arg{Name: "file", Value: file})
	}
	return step
}

// isInherited reports whether the caller's arg carries over to suggestion, a
// call of spec. Global inputs do, and so do those that protect the manuscript.
// Only a command that edits inherits track.
func isInherited(arg call.Arg, suggestion call.Suggestion, spec *schema.CommandSpec) bool {
	if GlobalSchema.FindParam(arg.Name) != nil {
		return arg.Name != "track" || spec != nil && spec.Input.FindParam("dry_run") != nil
	}
	isProtective := arg.Name == "save_as" && !suggestion.HasInput("file") || arg == call.Arg{Name: "apply", Value: "false"}
	return isProtective && spec != nil && spec.Input.FindParam(arg.Name) != nil
}

// convertToPreview returns c as a call that cannot change the manuscript or
// replace a file, and whether there is such a call.
func convertToPreview(c call.Call) (call.Call, bool) {
	for _, name := range []string{"apply", "force"} {
		if c.IsEnabled(name) {
			c = c.WithoutInputs(name)
		}
	}
	spec := FindCommand(c.Command)
	if spec == nil || !spec.IsWriteCall(c) {
		return c, spec != nil
	}
	return c.WithoutInputs("if_plan", "output").WithInput("dry_run", "true"), spec.Input.FindParam("dry_run") != nil
}

// violatesRequest reports whether step undoes a restriction of original. Only a
// retry is compared by selection, since another command has another target.
func violatesRequest(original, step call.Call, isRetry bool) bool {
	return overridesNegation(original, step) || isRetry && widensSelection(original, step)
}

// overridesNegation reports whether step enables a boolean that original sets
// to false, or is the same command without it. Enabling dry_run is always safe.
func overridesNegation(original, step call.Call) bool {
	schemas := GetSchemas(original.Command)
	return slices.ContainsFunc(original.Args, func(arg call.Arg) bool {
		if arg.Value != "false" || arg.Name == "dry_run" {
			return false
		}
		param := schemas.FindParam(arg.Name)
		return param != nil && param.Kind == schema.KindBool && (step.IsEnabled(arg.Name) || step.Command == original.Command && !step.HasInput(arg.Name))
	})
}

// widensSelection reports whether retry can select elements outside the addresses or filters of original.
func widensSelection(original, retry call.Call) bool {
	before, after := selector.SplitLists(original.GetValues("in")), selector.SplitLists(retry.GetValues("in"))
	if !slices.Equal(before, after) {
		return selector.WidensTerms(before, after)
	}
	schemas := GetSchemas(original.Command)
	return slices.ContainsFunc(original.Args, func(arg call.Arg) bool {
		param := schemas.FindParam(arg.Name)
		isFilter := param != nil && param.Group == schema.SelectorGroup && param.Kind != schema.KindBool
		return isFilter && !retry.HasInput(arg.Name)
	})
}
