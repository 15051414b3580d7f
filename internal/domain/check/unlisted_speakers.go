package check

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/entity"
	"github.com/doctool/doctool/internal/domain/lexicon"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// maxContextDistance is the number of lines on each side of a speech that can explain its unlisted speaker.
const maxContextDistance = 60

// checkUnlistedSpeakers returns the findings for unlisted. One is a warning if the list may omit its speaker on purpose.
// corrections maps each misspelled name to the intended one.
func checkUnlistedSpeakers(entities *entity.Index, corrections map[*entity.Entity]*entity.Entity, unlisted []unlistedSpeaker) (findings []Finding) {
	omitsMinorParts := len(unlisted) > 0 && hasOmittedParts(entities)
	for _, missing := range unlisted {
		finding, speaker := missing.buildFinding(), entities.GetEntity(newCharacterRef(missing.name))
		similar := missing.cast.findSimilarMembers(entities, speaker)
		typoIndex := slices.IndexFunc(similar, func(member *entity.Entity) bool { return corrections[member] == speaker })
		switch intended := corrections[speaker]; {
		case typoIndex >= 0:
			finding.Fix = buildMergeFix(similar[typoIndex], speaker)
		case intended != nil && missing.cast.containsName(intended.Name):
			finding.Fix = buildMergeFix(speaker, intended)
		case intended == nil && missing.isCoveredByDescription(entities):
			continue
		default:
			similar = slices.DeleteFunc(similar, func(member *entity.Entity) bool { return !missing.mayBeSpellingOf(speaker, member) })
			if doubt := missing.findDoubt(entities, omitsMinorParts && len(similar) == 0); doubt != "" {
				finding.Rule, finding.Message = MaybeNotInCast, finding.Message+"; "+doubt
			} else if len(similar) > 0 {
				finding.Fix = buildSceneMergeFix(missing.cast.scene, speaker, similar)
			}
		}
		findings = append(findings, finding)
	}
	return findings
}

// hasOmittedParts reports whether several characters who speak in a scene with a cast list are in no list.
func hasOmittedParts(entities *entity.Index) bool {
	const minOmittedCount = 3
	count := 0
	for _, character := range entities.Entities {
		if character.ListingCount == 0 && len(character.FirstElement.GetAncestor(document.SceneLevel).GetFields().GetLists().Cast) > 0 {
			if count++; count == minOmittedCount {
				return true
			}
		}
	}
	return false
}

// isCoveredByDescription reports whether s is in no list, and its scene lists a crowd, or a description that has no
// speech anywhere. They are probably one character.
func (s unlistedSpeaker) isCoveredByDescription(entities *entity.Index) bool {
	return entities.GetEntity(newCharacterRef(s.name)).ListingCount == 0 && slices.ContainsFunc(s.cast.members, func(member document.Member) bool {
		return isCrowd(member) || isDescription(member) && !isRelation(s.name) && entities.GetEntity(newCharacterRef(member.Name)).SpeechCount == 0
	})
}

// mayBeSpellingOf reports whether s, whose entity is speaker, and member may be one character, although neither
// spelling is rare. Relatives' names also differ by one character, so a short name needs more evidence.
func (s unlistedSpeaker) mayBeSpellingOf(speaker, member *entity.Entity) bool {
	isNamesake := isRole(s.name) && textutil.GetFirstRune(s.name) != textutil.GetFirstRune(member.Name) // 张经理 and 王经理
	if !textutil.HasHan(s.name) || isRelation(s.name) || isNamesake || isAnsweredBy(s.line, member.Name) {
		return false
	}
	return min(len(member.Name), len(s.name)) >= len("三个字") || !isCommonNoun(s.name) && (speaker.ListingCount == 0 || !entity.HasSpeech(s.cast.scene, member.Name))
}

// buildSceneMergeFix returns the fix that gives speaker and its one similar member their more frequent spelling in scene.
// There is no fix if several members may be meant.
func buildSceneMergeFix(scene *document.Element, speaker *entity.Entity, similar []*entity.Entity) Fix {
	if len(similar) > 1 {
		return Fix{}
	}
	fix := buildMergeFix(speaker, similar[0])
	if speaker.SpeechCount > similar[0].SpeechCount {
		fix = buildMergeFix(similar[0], speaker)
	}
	fix.From = scene
	return fix
}

// findDoubt returns the reason why the cast list may omit s on purpose, or "". omitsMinorParts
// is true if the manuscript has several speakers that are in no list.
func (s unlistedSpeaker) findDoubt(entities *entity.Index, omitsMinorParts bool) string {
	const maxMediumDistance, minMajorSpeechCount = 8, 3
	lines, index := s.cast.scene.GetChildren(), s.line.GetIndex()
	before, after := lines[max(0, index-maxContextDistance):index], lines[index:min(len(lines), index+maxContextDistance)]
	if s.cast.isInCutaway(before, after) {
		return "the speech is in a flashback or a cutaway"
	}
	isPresent, speechCount, nearby := false, 0, slices.Concat(before, after)
	for _, line := range nearby {
		if fields := line.GetFields(); fields.Type != document.Dialogue {
			isPresent = isPresent || entity.ContainsWord(fields.Text, s.name) && !mentionsMedium(line)
		} else if fields.IsSpokenBy(s.name) {
			speechCount++
		}
	}
	switch {
	case !isPresent && slices.ContainsFunc(lines[max(0, index-maxMediumDistance):min(len(lines), index+2)], mentionsMedium),
		len(after) > 1 && mentionsMedium(after[1]) && slices.ContainsFunc(before, mentionsMedium): // the call is still open
		return "the speaker may be heard through a device"
	case !isPresent && len(s.name) > len("三个字") && !isRole(s.name) && isCommonNoun(s.name) && s.mayBeLabel(entities):
		return "it may be a label"
	case !omitsMinorParts || strings.Contains(s.name, "的"): // 阿禾的妈妈 is a particular person
		return ""
	case slices.ContainsFunc(s.cast.members, isPeerGroup):
		return "the speaker may belong to a listed group"
	case s.mayBeTitle(entities):
		return "it may be the title of a listed character"
	case s.cast.index == nil && slices.ContainsFunc(s.cast.members, func(member document.Member) bool { return isSilentDescription(entities, nearby, member) }):
		return "the list may have the speaker under a description"
	case speechCount < minMajorSpeechCount && (isCommonNoun(s.name) || !isPresent && s.mayBeLabel(entities)):
		return "it may be a minor part or a label"
	}
	return ""
}

// mayBeTitle reports whether s is in no list, and is a member's surname followed by a dictionary word: 郭将军 for 郭守城.
func (s unlistedSpeaker) mayBeTitle(entities *entity.Index) bool {
	surname := string(textutil.GetFirstRune(s.name))
	return len(s.name) == len("三个字") && lexicon.ContainsWord(s.name[len(surname):]) && entities.GetEntity(newCharacterRef(s.name)).ListingCount == 0 &&
		slices.ContainsFunc(s.cast.members, func(member document.Member) bool { return strings.HasPrefix(member.Name, surname) })
}

// mayBeLabel reports whether s may be an author's label, such as 奖励一: it is in no list, and has no delivery.
func (s unlistedSpeaker) mayBeLabel(entities *entity.Index) bool {
	return textutil.HasHan(s.name) && !isPersonalName(s.name) && s.line.GetFields().Delivery == "" && entities.GetEntity(newCharacterRef(s.name)).ListingCount == 0
}

// mentionsMedium reports whether line, outside its spoken text, mentions a device or a voice.
func mentionsMedium(line *document.Element) bool {
	fields := line.GetFields()
	if fields.Type == document.Dialogue && fields.Speaker != "" {
		fields.Text = fields.Delivery
	}
	return describesRemoteVoice(fields.Text) || textutil.ContainsAnySubstring(fields.Text, "手机", "通话", "挂断", "连麦", "的声音", "传来", "传出", "影像")
}

// isPeerGroup reports whether member is a crowd to which a named character can belong, unlike a crowd of extras.
func isPeerGroup(member document.Member) bool {
	return isCrowd(member) && textutil.ContainsAnySubstring(member.Name, "同学", "学生", "同事", "友", "弟子", "员")
}

// isSilentDescription reports whether member is a common noun, such as 同伙两人 or 黑影, that is never a cue and
// that no cue in lines resembles. A crowd of extras stands for no particular speaker.
func isSilentDescription(entities *entity.Index, lines []*document.Element, member document.Member) bool {
	if isCrowd(member) || !isCommonNoun(member.Name) || entities.GetEntity(newCharacterRef(member.Name)).SpeechCount > 0 {
		return false
	}
	return !slices.ContainsFunc(lines, func(line *document.Element) bool {
		return sharesWord(line.GetFields().Speaker, member.Name)
	})
}

// isCommonNoun reports whether a Chinese name is a role, is or ends with a dictionary word (裁判, 保镖队长), or is too
// short or too long for a personal name. The dictionary has personal names too.
func isCommonNoun(name string) bool {
	runes := []rune(name)
	if !textutil.HasHan(name) || isPersonalName(name) {
		return false
	}
	return len(runes) < 2 || len(runes) > 4 || textutil.IsDigit(runes[0]) || isRole(name) || lexicon.ContainsWord(name) || lexicon.ContainsWord(string(runes[len(runes)-2:]))
}

// isPersonalName reports whether name is short, and starts with a common surname or the prefix of a nickname.
func isPersonalName(name string) bool {
	const surnames = "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许韩冯邓曹彭曾肖田董袁潘于蒋蔡杜叶程苏魏吕丁沈姚卢姜崔钟谭陆汪范金廖贾夏韦方白邹孟熊秦邱江尹薛段雷史陶贺顾毛郝龚邵万钱严莫孔汤萧楚柳"
	first := textutil.GetFirstRune(name)
	return len(name) <= len("三个字") && textutil.IsOneOf(surnames, first) || len(name) == len("阿禾") && textutil.IsOneOf("小阿", first)
}
