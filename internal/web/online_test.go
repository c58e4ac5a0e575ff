package web_test

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/web"
)

func TestThePagesNumbersAreThePeers(t *testing.T) {
	source := string(must.Get(os.ReadFile("../netplay/peer/peer.go"))) + string(must.Get(os.ReadFile("../netplay/peer/protocol.go")))
	numbers := regexp.MustCompile(`(\w+): (\d+)`).FindAllStringSubmatch(string(must.Get(os.ReadFile("js/net/protocol.js"))), -1)
	for _, n := range numbers {
		if !regexp.MustCompile(fmt.Sprintf(`\b%s += %s\b`, n[1], n[2])).MatchString(source) {
			t.Errorf("Go has no %s", n[0])
		}
	}
	if len(numbers) < 30 {
		t.Errorf("only %d numbers were found", len(numbers))
	}
}

func TestARelaysAddressIsOnlyAnAddress(t *testing.T) {
	for text, want := range map[string]string{
		"https://relay.example/games/":   "wss://relay.example;",
		"ws://127.0.0.1:7650/match/NAME": "ws://127.0.0.1:7650;",
		"ws://[::1]:7650":                "ws:;",
		"":                               "",
		"relay.example":                  "",
		"udp://localhost:7650":           "",
		"ws://a;script-src":              "",
		`ws://a/">`:                      "",
		"ws://user@a":                    "",
	} {
		relay, err := web.ParseRelay(text)
		if (err != nil) != (want == "") || err == nil && !strings.Contains(relay.Policy(), "connect-src 'self' "+want) {
			t.Errorf("%q gives %q, %v", text, relay.Policy(), err)
		}
	}
}
