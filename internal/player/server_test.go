package player

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"image"
	"image/png"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/formc/formc/internal/chromium/chromiumtest"
	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/gamelog"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/play"
	"github.com/formc/formc/internal/wire"
)

func TestMain(m *testing.M) { chromiumtest.Main(m) }

// write saves a file as many editors do, by renaming another over it, and gives its path.
func write(dir, name, content string) string {
	path := filepath.Join(dir, name)
	must.Do(os.MkdirAll(filepath.Dir(path), 0o777))
	must.Do(os.WriteFile(path+"~", []byte(content), 0o666))
	must.Do(os.Rename(path+"~", path))
	return path
}

func picture(width int) string {
	var out strings.Builder
	must.Do(png.Encode(&out, image.NewGray(image.Rect(0, 0, width, 1))))
	return out.String()
}

// serve plays a file until the test ends, and gives its address. Without a start it takes the defaults.
func serve(t *testing.T, path string, start ...Start) string {
	t.Helper()
	p, err := Open(t.Context(), path)
	if err != nil {
		t.Fatal(err)
	}
	if start == nil {
		start = []Start{{Origin: gamelog.Origin{Start: wire.Start{Setup: must.Get(play.Setup(p.Form(), nil))}}}}
	}
	listener := must.Get(Listen(new(uint16)))
	ctx, stop := context.WithCancel(context.Background())
	done := make(chan error)
	go func() { done <- p.Serve(ctx, listener, start[0], func(error) {}) }()
	t.Cleanup(func() {
		stop()
		must.Do(<-done)
	})
	return "http://" + listener.Addr().String() + "/"
}

type response struct {
	status int
	header http.Header
	body   string
}

// ask takes the headers' names and values in turn. It sends the path as it is.
func ask(t *testing.T, method, url, body string, headers ...string) response {
	request := must.Get(http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body)))
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	request.Host = request.Header.Get("Host")
	answer := must.Get(http.DefaultClient.Do(request))
	defer func() { must.Do(answer.Body.Close()) }()
	return response{answer.StatusCode, answer.Header, string(must.Get(io.ReadAll(answer.Body)))}
}

// follow gives a function that waits for the next status.
func follow(t *testing.T, url string) func() status {
	answer := must.Get(http.DefaultClient.Do(must.Get(http.NewRequestWithContext(t.Context(), http.MethodGet, url+"changes", nil))))
	t.Cleanup(func() { _ = answer.Body.Close() })
	lines := bufio.NewReader(answer.Body)
	return func() (s status) {
		for {
			if data, found := strings.CutPrefix(must.Get(lines.ReadString('\n')), "data: "); found {
				must.Do(json.Unmarshal([]byte(data), &s))
				return s
			}
		}
	}
}

const portrait = `form Portrait
view { node "face" { Sprite(image: "art/my fäce.png") } }
`

func TestItListensOnLoopback(t *testing.T) {
	listener := must.Get(Listen(new(uint16)))
	defer func() { must.Do(listener.Close()) }()
	address := listener.Addr().(*net.TCPAddr)
	if !address.IP.IsLoopback() {
		t.Errorf("it listens on %v", address)
	}
	if _, err := Listen(new(uint16(address.Port))); err == nil || !strings.Contains(err.Error(), "cannot listen on port") {
		t.Errorf("a port in use gave %v", err)
	}
}

func TestOtherSitesAreKeptOut(t *testing.T) {
	url := serve(t, write(t.TempDir(), "a.form", "form A"))
	for _, c := range []struct {
		path    string
		headers []string
		want    int
	}{
		{"", nil, 200},
		{"", []string{"Host", "localhost:9"}, 200},
		{"", []string{"Host", "[::1]:9"}, 200},
		{"start.json", []string{"Origin", strings.TrimSuffix(url, "/")}, 200},
		{"", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"}, 200},
		{"", []string{"Host", "game.example"}, 403},
		{"changes", []string{"Host", "localhost.game.example"}, 403},
		{"start.json", []string{"Host", "game.example", "Origin", "http://game.example"}, 403},
		{"start.json", []string{"Origin", "http://game.example"}, 403},
		{"start.json", []string{"Origin", "http://127.0.0.1:9"}, 403},
		{"start.json", []string{"Origin", "null"}, 403},
		{"start.js", []string{"Sec-Fetch-Site", "same-site", "Sec-Fetch-Dest", "script"}, 403},
		{"", []string{"Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "iframe"}, 403},
	} {
		got := ask(t, http.MethodGet, url+c.path, "", c.headers...)
		policy := got.header.Get("Content-Security-Policy")
		if got.status != c.want || !strings.HasPrefix(policy, "default-src 'none'") || strings.Contains(policy, "'unsafe-") {
			t.Errorf("/%s with %q: status %d, want %d; policy %q", c.path, c.headers, got.status, c.want, policy)
		}
	}
	if got := ask(t, http.MethodPost, url+"test", "", "Origin", "http://game.example"); got.status != 403 {
		t.Errorf("a post from elsewhere has the status %d", got.status)
	}
}

func TestOnlyTheFormsOwnAssetsAreServed(t *testing.T) {
	dir := t.TempDir()
	write(dir, "secret.png", "secret")
	write(dir, "game/secret.png", "secret")
	write(dir, "game/art/my fäce.png", picture(1))
	url := serve(t, write(dir, "game/portrait.form", portrait))
	build := "builds/" + follow(t, url)().Version + "/"

	asset := regexp.MustCompile(`assets/\w+\.png`).FindString(ask(t, http.MethodGet, url+build+"game.js", "").body)
	if got := ask(t, http.MethodGet, url+build+asset, ""); got.body != picture(1) || got.header.Get("Content-Type") != "image/png" {
		t.Errorf("the asset %q gave %+v", asset, got)
	}
	for _, folder := range []string{"", "js/", build, build + "assets/"} {
		for _, path := range []string{"secret.png", "../secret.png", "%2e%2e%2fsecret.png", "..%5csecret.png", "portrait.form", "art/", dir + "/secret.png"} {
			if got := ask(t, http.MethodGet, url+folder+path, ""); got.status != 404 {
				t.Errorf("/%s%s gave %+v", folder, path, got)
			}
		}
	}
}

func TestAnAssetIsNotFollowedOutOfItsFolder(t *testing.T) {
	for link, target := range map[string]string{"art": "../private", "art/my fäce.png": "../../private/my fäce.png"} {
		dir := t.TempDir()
		write(dir, "private/my fäce.png", picture(1))
		path := write(dir, "game/portrait.form", portrait)
		must.Do(os.MkdirAll(filepath.Dir(filepath.Join(dir, "game", link)), 0o777))
		must.Do(os.Symlink(target, filepath.Join(dir, "game", link)))
		if _, err := Open(t.Context(), path); err == nil || !strings.Contains(err.Error(), "leads out of") {
			t.Errorf("with %s as a link: %v", link, err)
		}
	}
}

func TestEveryFileOfAFormIsWatched(t *testing.T) {
	if testing.Short() {
		t.Skip("waits for the watcher")
	}
	const main = `form Watched
		import "parts/rules.form"
		enum Tile { floor ".", wall "#" }
		var level: [2, 1]Tile = grid(Tile, file("level.txt"))
		material Flat from "flat.wgsl" {}
		view { node "a" { Sprite(image: "a.png"); Flat() } }
	`
	const shader = "@fragment fn shade() -> @location(0) vec4f { return vec4f(1); }"
	dir := t.TempDir()
	write(dir, "parts/rules.form", "var x = 1")
	write(dir, "level.txt", ".#")
	write(dir, "flat.wgsl", shader)
	write(dir, "a.png", picture(1))
	next := follow(t, serve(t, write(dir, "main.form", main)))
	last := next()
	for _, edit := range []struct{ file, content, problem string }{
		{"main.form", main + "var y = 1", ""},
		{"parts/rules.form", "var x = 2", ""},
		{"level.txt", "#.", ""},
		{"flat.wgsl", strings.Replace(shader, "(1)", "(0.5)", 1), ""},
		{"a.png", picture(2), ""},
		{"parts/rules.form", "var x = nothing", "rules.form:1:9: error["},
		{"parts/rules.form", `import "new/more.form"`, "there is no such file"},
		{"parts/new/more.form", "var z = 1", ""},
	} {
		write(dir, edit.file, edit.content)
		now := next()
		if good := edit.problem == ""; (now.Problem == "") != good || (now.Version != last.Version) != good || !strings.Contains(now.Problem, edit.problem) {
			t.Fatalf("after %+v: %+v, and before it %+v", edit, now, last)
		}
		last = now
	}
}

func TestALogThatGivesNoTestIsRefusedWithTheReason(t *testing.T) {
	path := write(t.TempDir(), "a.form", "form A")
	url := serve(t, path)
	log := randomLog(formtest.File(t, path), 0, 3)
	for body, want := range map[string]string{
		string(log):              "  step 3\n  expect tick == 3\n}",
		"text":                   "not a log",
		string(log[:len(log)-1]): "cut",
		string(randomLog(formtest.Source(t, "form B\nvar x: int"), 0, 3)): "other rules",
	} {
		if got := ask(t, http.MethodPost, url+"test", body); !strings.Contains(got.body, want) || (got.status == 200) != bytes.Equal([]byte(body), log) {
			t.Errorf("got %+v, want %q", got, want)
		}
	}
}
