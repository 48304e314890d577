package discordtest

import (
	"cmp"
	"maps"
	"slices"

	"cluebot/bot/chat"
)

const maxGuildsPage = 200

func (s *Server) getApplication(*request) (any, *refusal) {
	app := object{
		"id": AppID, "integration_types_config": s.installs(), "name": "Cluebot", "interactions_endpoint_url": nil,
	}
	if s.privacyURL != "" {
		app["privacy_policy_url"] = s.privacyURL
	}
	if s.interactionsURL != "" {
		app["interactions_endpoint_url"] = s.interactionsURL
	}
	return app, nil
}

// SetInteractionsURL fills in the application's Interactions Endpoint URL. Nothing is sent there.
func (s *Server) SetInteractionsURL(url string) { s.change(func() { s.interactionsURL = url }) }

// joined returns the servers that the bot is in, by id.
func (s *Server) joined() []*Guild {
	guilds := slices.SortedFunc(maps.Values(s.guilds), func(a, b *Guild) int { return cmp.Compare(a.ID, b.ID) })
	return slices.DeleteFunc(guilds, func(g *Guild) bool { return g.botGone })
}

func (s *Server) getGuilds(*request) (any, *refusal) {
	page := []object{}
	for _, g := range s.joined() {
		page = append(page, object{"id": g.ID, "name": "Server", "permissions": permissionsWithout(g.withheld)})
	}
	return page[:min(len(page), maxGuildsPage)], nil
}

// ForbidAccountInstalls unticks User Install in the Developer Portal.
func (s *Server) ForbidAccountInstalls() { s.change(func() { s.noAccountInstalls = true }) }

func (s *Server) installs() object {
	installs := object{"0": object{"oauth2_install_params": s.installDefaults}}
	if !s.noAccountInstalls {
		installs["1"] = object{}
	}
	return installs
}

// SetInstallDefaults fills in the Default Install Settings for servers: these scopes, and all permissions but some.
func (s *Server) SetInstallDefaults(scopes []string, withheld ...chat.Permission) {
	s.change(func() { s.installDefaults = object{"scopes": scopes, "permissions": permissionsWithout(withheld)} })
}

// SetPrivacyURL fills in the application's Privacy Policy URL.
func (s *Server) SetPrivacyURL(url string) { s.change(func() { s.privacyURL = url }) }
