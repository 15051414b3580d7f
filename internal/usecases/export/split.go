package export

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/heading"
)

// File is one file of a split export.
type File struct {
	Name string
	Result
}

// SplitEpisodes exports each episode of request.Elements as a file of its own. Front matter goes with the episode
// that follows it. Each is named like sampleName with its own number or, if that is empty, so that the names sort in
// document order.
func SplitEpisodes(request Request, sampleName string) ([]File, error) {
	// File i has the episode number numbers[i], and the elements from starts[i] to starts[i+1].
	var starts, numbers []int
	followsPreamble := false
	for i, e := range request.Elements {
		if e.GetLevel() != document.EpisodeLevel {
			continue
		}
		if !followsPreamble {
			starts, numbers = append(starts, i), append(numbers, 0)
		}
		numbers[len(numbers)-1], followsPreamble = int(e.GetFields().Number), e.IsPreamble()
	}
	if len(numbers) == 0 {
		return nil, nil
	}
	if !slices.IsSorted(numbers) || len(slices.Compact(slices.Clone(numbers))) < len(numbers) {
		for i := range numbers {
			numbers[i] = i + 1
		}
	}
	if sampleName == "" {
		nameFormat := "ep%0*d%s"
		if isMostlyChinese(request.Elements) {
			nameFormat = "第%0*d集%s"
		}
		sampleName = fmt.Sprintf(nameFormat, max(2, len(strconv.Itoa(slices.Max(numbers)))), 1, request.Extension)
	}
	_, numeral, _ := heading.ParseFileNumber(sampleName)
	elements, starts := request.Elements, append(starts, len(request.Elements))
	files := make([]File, len(numbers))
	for i := range files {
		request.Elements = slices.Clip(elements[starts[i]:starts[i+1]])
		result, err := BuildFile(request)
		if err != nil {
			return nil, err
		}
		files[i] = File{sampleName[:numeral.Start] + heading.FormatNumeral(numeral.GetText(sampleName), numbers[i]) + sampleName[numeral.End:], result}
	}
	return files, nil
}
