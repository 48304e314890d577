package discordtest

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"

	"github.com/santhosh-tekuri/jsonschema/v6"
)

// schemas holds the OpenAPI schema of each route's body. It is nil without the outside data.
type schemas map[string]*jsonschema.Schema

// outsideSchemas compiles once, because every test would otherwise parse a megabyte.
var outsideSchemas = sync.OnceValues(func() (schemas, error) {
	folder := os.Getenv("CLUEBOT_OUTSIDE_DATA")
	if folder == "" {
		return nil, nil
	}
	return compileSchemas(filepath.Join(folder, "discord-openapi.json"))
})

func compileSchemas(file string) (schemas, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	spec, err := jsonschema.UnmarshalJSON(bytes.NewReader(text))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	const resource = "memory:///discord.json"
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	if err := compiler.AddResource(resource, spec); err != nil {
		return nil, err
	}
	pointer := strings.NewReplacer("/", "~1", "{", "%7B", "}", "%7D")
	compiled := schemas{}
	for pattern, path := range map[string]string{
		"PUT /applications/{app}/commands":                 "/applications/{application_id}/commands",
		"PUT /applications/{app}/guilds/{guild}/commands":  "/applications/{application_id}/guilds/{guild_id}/commands",
		"POST /interactions/{id}/{token}/callback":         "/interactions/{interaction_id}/{interaction_token}/callback",
		"POST /webhooks/{app}/{token}":                     "/webhooks/{webhook_id}/{webhook_token}",
		"PATCH /webhooks/{app}/{token}/messages/@original": "/webhooks/{webhook_id}/{webhook_token}/messages/@original",
		"POST /channels/{channel}/messages":                "/channels/{channel_id}/messages",
		"PATCH /channels/{channel}/messages/{message}":     "/channels/{channel_id}/messages/{message_id}",
		"POST /users/@me/channels":                         "/users/@me/channels",
	} {
		method, _, _ := strings.Cut(strings.ToLower(pattern), " ")
		at := fmt.Sprintf("%s#/paths/%s/%s/requestBody/content/application~1json/schema",
			resource, pointer.Replace(path), method)
		compiled[pattern], err = compiler.Compile(at)
		if err != nil {
			return nil, err
		}
	}
	return compiled, nil
}

func (s schemas) check(pattern string, payload []byte) *refusal {
	schema := s[pattern]
	if schema == nil {
		return nil
	}
	body, err := jsonschema.UnmarshalJSON(bytes.NewReader(payload))
	if err != nil {
		return invalid("%v", err)
	}
	// The documentation makes these permissions a string, and the schema a number.
	const permissions = "default_member_permissions"
	commands, _ := body.([]any)
	for _, item := range commands {
		command, _ := item.(object)
		if text, ok := command[permissions].(string); ok {
			command[permissions] = json.Number(text)
		}
	}
	if err := schema.Validate(body); err != nil {
		return invalid("against the OpenAPI schema: %v", err)
	}
	return nil
}
