package diff

import (
	"cmp"
	"math"
	"slices"
	"unicode"

	"github.com/doctool/doctool/internal/domain/textutil"
)

// HashWords returns the sorted FNV-1a hashes of the words of text, ignoring case, white space and
// punctuation. Each CJK character is a word.
func HashWords(text string) []uint32 {
	const offsetBasis, prime = 2166136261, 16777619
	hashes := make([]uint32, 0, len(text)/3+1)
	previousInWord := false
	for _, r := range text {
		isCJK := textutil.IsCJK(r)
		if isCJK && !textutil.IsHan(r) && !unicode.IsLetter(r) || !isCJK && !isWordRune(r) {
			previousInWord = false
			continue
		}
		if isCJK || !previousInWord {
			hashes = append(hashes, offsetBasis)
		}
		if !isCJK {
			r = unicode.ToLower(r)
		}
		last := &hashes[len(hashes)-1]
		*last, previousInWord = (*last^uint32(r))*prime, !isCJK
	}
	slices.Sort(hashes)
	return hashes
}

// CountCommonItems returns the size of the intersection of the sorted multisets a and b.
func CountCommonItems[T cmp.Ordered](a, b []T) (count int) {
	for i, j := 0, 0; i < len(a) && j < len(b); {
		switch {
		case a[i] < b[j]:
			i++
		case a[i] > b[j]:
			j++
		default:
			count, i, j = count+1, i+1, j+1
		}
	}
	return count
}

// FindIncreasing selects a longest strictly increasing subsequence of values. isOptional reports,
// for each value, that it is in some subsequences of that length but not in all.
func FindIncreasing(values []int) (isSelected, isOptional []bool) {
	// The length of the longest subsequence that ends, or starts, at each value.
	endingLengths, startingLengths := make([]int, len(values)), make([]int, len(values))
	var tails, heads []int
	extendSubsequence := func(ends *[]int, value int) (length int) {
		index, _ := slices.BinarySearch(*ends, value)
		if index == len(*ends) {
			*ends = append(*ends, value)
		}
		(*ends)[index] = value
		return index + 1
	}
	for i, value := range values {
		j := len(values) - 1 - i
		endingLengths[i], startingLengths[j] = extendSubsequence(&tails, value), extendSubsequence(&heads, -values[j])
	}
	isSelected, isOptional = make([]bool, len(values)), make([]bool, len(values))
	countByRank := make([]int, len(tails)+1)
	for i, rank := range endingLengths {
		if isOptional[i] = rank+startingLengths[i]-1 == len(tails); isOptional[i] {
			countByRank[rank]++
		}
	}
	nextRank, following := len(tails), math.MaxInt
	for i, rank := range slices.Backward(endingLengths) {
		if isOptional[i] && rank == nextRank && values[i] < following {
			isSelected[i], nextRank, following = true, rank-1, values[i]
		}
		isOptional[i] = isOptional[i] && countByRank[rank] > 1
	}
	return isSelected, isOptional
}
