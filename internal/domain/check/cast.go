package check

import (
	"slices"
	"strings"

	"github.com/doctool/doctool/internal/domain/document"
	"github.com/doctool/doctool/internal/domain/entity"
	"github.com/doctool/doctool/internal/domain/textutil"
)

// maxLinearSearchMembers is the length above which a cast list is indexed. Names must then match exactly.
const maxLinearSearchMembers = 64

// castList decides who may speak in a scene.
type castList struct {
	scene   *document.Element
	members []document.Member
	index   map[string]bool // by name key; nil for a short list
	// reported holds the name keys that appendUnlistedSpeakers has returned.
	reported map[string]bool
	// lastCue and lastUnlisted cache the result of findUnlistedNames.
	lastCue      string
	lastUnlisted []string
}

// newCastList returns the cast list in sceneFields, a version of the fields of scene.
func newCastList(scene *document.Element, sceneFields document.Fields) *castList {
	cast := &castList{scene: scene, members: sceneFields.GetLists().Cast}
	if len(cast.members) > maxLinearSearchMembers {
		cast.index = map[string]bool{}
		for _, member := range cast.members {
			cast.index[document.GetNameKey(member.Name)] = true
		}
	}
	return cast
}

// findUnlistedNames returns the speakers of speech that the list should have and does not. A speaker
// with a voice extension need not be present in the scene, and so need not be listed.
func (c *castList) findUnlistedNames(speech document.Fields) []string {
	if len(c.members) == 0 || speech.Voice != "" || c.containsName(speech.Speaker) || isRemoteDelivery(speech.Delivery) || isTranslation(speech, c.members) ||
		describesRemoteVoice(speech.Speaker) || speech.Text+speech.Delivery == "" {
		return nil
	}
	if c.lastCue != speech.Speaker {
		c.lastCue, c.lastUnlisted = speech.Speaker, nil
		for _, span := range document.AppendSpeakerSpans(nil, c.lastCue) {
			if name := span.GetText(c.lastCue); !c.containsName(name) && !entity.IsExtra(name) && !isGroupName(name) && !c.containsVariant(name) {
				c.lastUnlisted = append(c.lastUnlisted, name)
			}
		}
	}
	return c.lastUnlisted
}

func (c *castList) containsName(name string) bool {
	if c.index != nil {
		return c.index[document.GetNameKey(name)]
	}
	// The exact comparison is cheaper, and usually succeeds.
	return slices.ContainsFunc(c.members, func(member document.Member) bool { return member.Name == name }) ||
		slices.ContainsFunc(c.members, func(member document.Member) bool { return document.IsSameName(member.Name, name) })
}

// containsVariant reports whether a member is a longer or shorter form of name: MARA VOSS for MARA,
// 阿禾 for 少年阿禾, GUARDS for GUARD. A possessive such as MARA'S FATHER is another character.
func (c *castList) containsVariant(name string) bool {
	return isAtAnotherAge(name) || c.index == nil && slices.ContainsFunc(c.members, func(member document.Member) bool {
		switch {
		case isGroupName(member.Name), member.State+member.Name == name, textutil.HasHan(name) && mayStandFor(member, name):
			return true
		case len(name) == 1 && textutil.HasHan(member.Name): // a letter stands for an extra
			return true
		case mayDescribe(member, name) && !entity.HasSpeech(c.scene, member.Name):
			return true
		case entity.ContainsWord(member.Name, name):
			return !strings.ContainsAny(member.Name, "'’的")
		case entity.ContainsWord(name, member.Name):
			return member.Count != "" || document.IsSameName(name[len(name)-len(member.Name):], member.Name)
		}
		return document.IsSameName(member.Name, name+"s") || document.IsSameName(name, member.Name+"s") || entity.ContainsWord(member.State, name)
	})
}

// describesRemoteVoice reports whether text, a delivery or an action, mentions a call or a similar medium.
func describesRemoteVoice(text string) bool {
	return text != "" && containsAnyWord(text, "phone", "radio", "intercom", "电话", "话筒", "对讲", "接听", "接通", "铃声", "打开手机", "拿起手机",
		"配音", "录音", "旁白", "画外", "门外", "声音传", "模仿", "视频", "语音", "广播", "直播", "电视", "短信", "消息", "信息", "微信", "聊天", "群里", "对话框")
}

// isRemoteDelivery reports whether delivery puts its speaker outside the scene: on a call, behind a door, in on-screen text
// or in a memory.
func isRemoteDelivery(delivery string) bool {
	return delivery != "" && (describesRemoteVoice(delivery) || textutil.ContainsAnySubstring(delivery, "隔着门", "隔门", "门内", "门后", "字幕", "弹幕", "留言", "回忆", "闪回"))
}

// isHeardRemotely reports whether the lines shortly before line, a speech by name, show that name is outside the scene:
// they mention or answer a call, or one is a voice-over by name.
func isHeardRemotely(line *document.Element, name string) bool {
	const maxDistance = 4
	index := line.GetIndex()
	return slices.ContainsFunc(line.GetParent().GetChildren()[max(0, index-maxDistance):index], func(previous *document.Element) bool {
		fields := previous.GetFields()
		if fields.Type == document.Dialogue {
			return strings.HasPrefix(fields.Text, "喂，") || fields.IsSpokenBy(name) && (textutil.HasAnyPrefix(fields.Voice, "V", "v", "画外") || isRemoteDelivery(fields.Delivery))
		}
		return describesRemoteVoice(fields.Text)
	})
}

// unlistedSpeaker is a speaker that a cast list omits, with the speaker's first line in the scene.
type unlistedSpeaker struct {
	name string
	line *document.Element
	cast *castList
}

// appendUnlistedSpeakers appends the unlisted speakers of line, whose fields are speech. Each name
// is appended once for each scene.
func (c *castList) appendUnlistedSpeakers(speakers []unlistedSpeaker, line *document.Element, speech document.Fields) []unlistedSpeaker {
	for _, name := range c.findUnlistedNames(speech) {
		if c.reported == nil {
			c.reported = map[string]bool{}
		}
		if key := document.GetNameKey(name); !c.reported[key] {
			if c.reported[key] = true; !isHeardRemotely(line, name) && !translatesPreviousSpeech(line, speech) && !c.listsTranslatedName(line, name) &&
				!resumesEarlierScene(line, name) {
				speakers = append(speakers, unlistedSpeaker{name, line, c})
			}
		}
	}
	return speakers
}

// hasUncertainSpeaker reports whether warnings question a line's cue, which another rule then reports.
func hasUncertainSpeaker(warnings []document.ParseWarning) bool {
	return slices.ContainsFunc(warnings, func(warning document.ParseWarning) bool {
		return warning.Kind == document.DeliveryInSpeaker || warning.Kind == document.PossibleAction
	})
}

func (s unlistedSpeaker) buildFinding() Finding {
	const maxQuotedMembers = 8
	names := make([]string, min(len(s.cast.members), maxQuotedMembers))
	for i := range names {
		names[i] = s.cast.members[i].Name
	}
	separator := ", "
	if textutil.HasHan(s.name) {
		separator = "、"
	}
	message := s.name + " speaks, but the cast is " + document.TruncateText(strings.Join(names, separator), 40)
	return Finding{NotInCast, s.line, message, newFix(s.cast.scene, "entity link", "name", newCharacterRef(s.name).String())}
}

func newCharacterRef(name string) entity.Ref { return entity.Ref{Kind: entity.Character, Name: name} }
