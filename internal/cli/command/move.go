package command

import (
	"github.com/doctool/doctool/internal/cli/schema"
	"github.com/doctool/doctool/internal/domain/call"
	"github.com/doctool/doctool/internal/domain/diagnostic"
	"github.com/doctool/doctool/internal/domain/op"
)

var moveSpec = schema.CommandSpec{
	Name:          "move",
	Intent:        "take a line, scene or episode somewhere else",
	Keywords:      "reorder swap order relocate 移动 挪 移到 调换 顺序",
	Preconditions: "Give one of --before, --after, --into. Typed numbers stay: see set number.",
	Effect:        schema.EffectAdditive,
	Output:        "status, the new addr, and what is above and below",
	Errors:        []diagnostic.Code{diagnostic.Precondition},
	Examples:      []string{"move -f low-water.fountain ep_1/sc_2 --before ep_1/sc_1", "move -f low-water.fountain 'ep_1/sc_1#1' --into ep_1/sc_2"},
	Input:         &schema.InputSchema{Struct: (*moveCommand)(nil)},
}

type moveCommand struct {
	SingleAddressFlags
	DestinationFlags
	WriteFlags
}

func (c *moveCommand) BuildOperation() (op.Operation, error) {
	target, err := c.parseTarget()
	if err != nil {
		return nil, err
	}
	destination, err := c.parseDestination(nil)
	if err != nil && len(c.In) == 2 && c.DestinationFlags == (DestinationFlags{}) {
		err = diagnostic.FromError(err).WithSuggestions(
			call.SuggestRetry("put the first after the second", "in", c.In[0], "after", c.In[1]),
			call.SuggestRetry("put the first before the second", "in", c.In[0], "before", c.In[1]))
	}
	return op.Move{Selector: target, Destination: destination}, err
}
