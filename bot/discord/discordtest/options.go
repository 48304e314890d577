package discordtest

import (
	"errors"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"

	"cluebot/bot/chat"
	"cluebot/internal/ident"
)

// An invocation types a command's options as Discord's client would, and collects what they refer to.
type invocation struct {
	channel *Channel
	focused string // for autocomplete

	users, members, attachments object
}

func (c *Channel) commandData(name string, values chat.Options, focused string) (object, error) {
	path, err := c.server.lookUp(c, name)
	if err != nil {
		return nil, err
	}
	v := invocation{channel: c, focused: focused, users: object{}, members: object{}, attachments: object{}}
	options, err := v.options(path[len(path)-1].Options, values)
	if err != nil {
		return nil, fmt.Errorf("/%s: %w", name, err)
	}
	for _, sub := range slices.Backward(path[1:]) {
		options = []object{{"name": sub.Name, "type": sub.Type, "options": options}}
	}
	data := object{"id": AppID, "type": 1, "name": path[0].Name, "options": options}
	if focused == "" && len(v.users)+len(v.attachments) > 0 {
		data["resolved"] = object{"users": v.users, "members": v.members, "attachments": v.attachments}
	}
	return data, nil
}

func (v *invocation) options(declared []command, values chat.Options) ([]object, error) {
	unused := chat.Options{}
	if v.focused != "" {
		unused[v.focused] = ""
	}
	maps.Copy(unused, values)
	options := []object{}
	for _, o := range declared {
		text, given := unused[o.Name]
		delete(unused, o.Name)
		switch {
		case o.Name == v.focused && !o.Autocomplete:
			return nil, fmt.Errorf("option %s has no autocomplete", o.Name)
		case o.Name == v.focused:
			options = append(options, object{"name": o.Name, "type": o.Type, "value": text, "focused": true})
		case given:
			value, err := v.value(o, text)
			if err != nil {
				return nil, fmt.Errorf("option %s: %w", o.Name, err)
			}
			options = append(options, object{"name": o.Name, "type": o.Type, "value": value})
		case o.Required && v.focused == "":
			return nil, fmt.Errorf("option %s is required", o.Name)
		}
	}
	if len(unused) > 0 {
		return nil, fmt.Errorf("no such options: %v", slices.Sorted(maps.Keys(unused)))
	}
	return options, nil
}

func (v *invocation) value(o command, text string) (any, error) {
	if offered := convert(o.Choices, choice.text); offered != nil && !slices.Contains(offered, text) {
		return nil, fmt.Errorf("%q is not among %q", text, offered)
	}
	switch o.Type {
	case optionString:
		if len([]rune(text)) > 6000 {
			return nil, errors.New("the text is over 6000 characters")
		}
		v.resolve(text)
		return text, nil
	case optionInteger:
		return strconv.ParseInt(text, 10, 54)
	case optionBoolean:
		return strconv.ParseBool(text)
	case optionUser:
		if ids := v.resolve(text); len(ids) == 1 {
			return ids[0], nil
		}
		return nil, fmt.Errorf("%q is not one user's Mention", text)
	case optionAttachment:
		return text, v.attach(text)
	}
	return nil, fmt.Errorf("the stand-in cannot fill an option of type %d", o.Type)
}

// resolve records the known users that a text mentions.
func (v *invocation) resolve(text string) (ids []ident.User) {
	for _, id := range mentionsIn(text) {
		u := v.channel.server.users[id]
		if u == nil {
			continue
		}
		ids, v.users[string(id)] = append(ids, id), u.wire()
		if g := v.channel.guild; g != nil {
			v.members[string(id)] = g.member(u)
		}
	}
	return ids
}

func (v *invocation) attach(id string) error {
	s := v.channel.server
	file, ok := s.uploads[id]
	if !ok {
		return fmt.Errorf("%q did not come from Upload", id)
	}
	address := s.URL() + "/attachments/" + id + "/" + url.PathEscape(file.Name) + "?hm=" + signature
	v.attachments[id] = object{"id": id, "filename": file.Name, "size": len(file.Data), "url": address}
	return nil
}

func (u *User) wire() object {
	return object{"id": u.ID, "username": u.Username, "global_name": orNull(u.Name), "bot": u.Bot}
}

// member lacks the user, as resolved members do.
func (g *Guild) member(u *User) object {
	permissions := 1<<10 | 1<<11
	if g.managers[u] {
		permissions |= manageChannelsBit
	}
	return object{"nick": orNull(g.nicks[u]), "permissions": strconv.Itoa(permissions)}
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}
