package config

import (
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"
)

const token = "MTA.secret-Part_x"

// load runs Load in an empty folder with no home, and with only these settings.
func load(t *testing.T, file string, environment ...string) (Config, error) {
	t.Chdir(t.TempDir())
	names := []string{"HOME", "XDG_DATA_HOME", "USERPROFILE", "AppData"}
	for field := range reflect.TypeFor[Config]().Fields() {
		names = append(names, field.Tag.Get("env"))
	}
	for _, name := range names {
		t.Setenv(name, "")
		os.Unsetenv(name)
	}
	for _, setting := range environment {
		name, value, _ := strings.Cut(setting, "=")
		t.Setenv(name, value)
	}
	if file != "" {
		if err := os.WriteFile(dotEnv, []byte(file), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Load()
}

func defaults() Config {
	return Config{
		DB: "x.db", StaleAfter: Duration(336 * time.Hour), KeepFor: Duration(720 * time.Hour),
		CleanupCron: "@hourly", TurnTimeout: Duration(2 * time.Minute), ComputerPace: Duration(3 * time.Second),
		BackupCron: "@daily", BackupDir: "backups", BackupKeep: 7,
	}
}

func TestExample(t *testing.T) {
	example, err := os.ReadFile("../.env.example")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{"", string(example)} {
		got, err := load(t, file, "CLUEBOT_DB=x.db")
		if err != nil || got != defaults() {
			t.Errorf("got %+v, %v; want the defaults", got, err)
		}
	}
	uncommented := regexp.MustCompile(`(?m)^#(\w+=)`).ReplaceAllString(string(example), "$1")
	got, err := load(t, strings.Replace(uncommented, "DISCORD_TOKEN=", "DISCORD_TOKEN="+token, 1))
	if err != nil {
		t.Fatal(err)
	}
	for field, value := range reflect.ValueOf(got).Fields() {
		name := field.Tag.Get("env")
		if value.IsZero() || !strings.Contains(uncommented, "\n"+name+"=") {
			t.Errorf("the example does not set %s", name)
		}
	}
}

func TestUntidyInput(t *testing.T) {
	want := defaults()
	want.Token, want.KeepFor = token, Duration(90*time.Minute)
	tidy := "DISCORD_TOKEN=" + token + "\nCLUEBOT_KEEP_FOR=90m\n"
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(tidy)
	for name, c := range map[string][]string{
		"BOM and CRLF": {"\ufeff" + strings.ReplaceAll(tidy, "\n", "\r\n")},
		"UTF-16":       {utf16},
		"spaces":       {"  DISCORD_TOKEN = Bot  " + token + " \nexport CLUEBOT_KEEP_FOR=' 1h 30m '"},
		"empty values": {tidy + "DISCORD_GUILD_ID= # later\nCLUEBOT_STALE_AFTER=\nCLUEBOT_HTTP_ADDR=off"},
		"environment wins": {
			"DISCORD_TOKEN=old\nDISCORD_GUILD_ID=1",
			`DISCORD_TOKEN="bot ` + token + "\"\r", "DISCORD_GUILD_ID=", "CLUEBOT_KEEP_FOR=90m ",
		},
	} {
		got, err := load(t, c[0], append(c[1:], "CLUEBOT_DB=x.db")...)
		if err != nil || got != want {
			t.Errorf("%s: got %+v, %v", name, got, err)
		}
	}
}

func TestStandardForms(t *testing.T) {
	file := "CLUEBOT_DB=~/x.db\nDISCORD_API_URL=http://localhost:1/\n" +
		"CLUEBOT_CLEANUP_CRON=CRON_TZ=Asia/Tokyo\t0  4 29 2 *"
	got, err := load(t, file, "HOME=/h", "USERPROFILE=/h")
	if err != nil || got.DB != Path(filepath.FromSlash("/h/x.db")) || got.APIURL != "http://localhost:1" ||
		got.CleanupCron != "CRON_TZ=Asia/Tokyo 0 4 29 2 *" {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestDefaultDB(t *testing.T) {
	home := t.TempDir()
	for _, name := range []string{"HOME", "XDG_DATA_HOME"} {
		got, err := load(t, "", name+"="+home, "AppData="+home)
		if err != nil || !strings.HasPrefix(string(got.DB), home) {
			t.Errorf("with %s: got %q, %v", name, got.DB, err)
		}
	}
	if _, err := load(t, ""); err == nil || !strings.Contains(err.Error(), "CLUEBOT_DB") {
		t.Errorf("with no home: got %v", err)
	}
}

func TestBadValuesAreNamedButNotQuoted(t *testing.T) {
	for name, values := range map[string][]string{
		"DISCORD_TOKEN":    {token + " x", "“" + token + "”"},
		"DISCORD_GUILD_ID": {token, "-1"},
		"DISCORD_API_URL": {
			token, "localhost:1", "ftp://localhost", "http://localhost/api", "http://a:" + token + "@localhost",
		},
		"CLUEBOT_STALE_AFTER": {token, "14d", "0", "-1h", "336"},
		"CLUEBOT_KEEP_FOR":    {"0s"},
		"CLUEBOT_CLEANUP_CRON": {
			token, "CRON_TZ=UTC", "TZ=", "CRON_TZ=Nowhere @daily", "0 0 30 2 *", "0 0 4 * * *",
			"@every -1h", "@every 0s", "@every",
		},
		"CLUEBOT_BACKUP_KEEP": {token, "-1"},
		"CLUEBOT_PRIVACY_URL": {token, "https://example.com/a b"},
		"CLUEBOT_HTTP_ADDR":   {token, "9090", ":99999", "http://localhost:9090"},
	} {
		for _, value := range values {
			_, err := load(t, "", "CLUEBOT_DB=x.db", name+"="+value)
			if err == nil || !strings.HasPrefix(err.Error(), name+" ") || strings.Contains(err.Error(), "secret") {
				t.Errorf("%s=%s: got %v", name, value, err)
			}
		}
	}
}

func TestAMalformedFileIsNotQuoted(t *testing.T) {
	for _, line := range []string{token, `DISCORD_TOKEN="` + token, "oops", "// comment"} {
		_, err := load(t, "# settings\nCLUEBOT_DB=x.db\n"+line+"\nOTHER="+token+"\n")
		if err == nil || !strings.HasPrefix(err.Error(), ".env cannot be read") ||
			strings.Contains(err.Error(), "secret") {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func TestAnEmptyValueMayHaveAComment(t *testing.T) {
	for _, line := range []string{"CLUEBOT_BACKUP_DIR= # later", "CLUEBOT_BACKUP_DIR=#later", "CLUEBOT_BACKUP_DIR="} {
		got, err := load(t, line, "CLUEBOT_DB=x.db")
		if err != nil || got != defaults() {
			t.Errorf("%s: got %+v, %v", line, got, err)
		}
	}
}
