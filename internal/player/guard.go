package player

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/formc/formc/internal/web"
)

// usualPort is tried first, since a browser keeps a saved game for one address.
const usualPort = 7412

// Listen opens a port on loopback, or with 0 any free one. With nil it takes [UsualPort] if that is free.
func Listen(port *uint16) (net.Listener, error) {
	listen := func(port uint16) (net.Listener, error) {
		return net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(int(port))))
	}
	if port == nil {
		if listener, err := listen(usualPort); err == nil {
			return listener, nil
		}
		return listen(0)
	}
	listener, err := listen(*port)
	if failure, ok := errors.AsType[*net.OpError](err); ok {
		return nil, fmt.Errorf("cannot listen on port %d: %w", *port, failure.Err)
	}
	return listener, err
}

// guard keeps other sites out. One that points its own name at this machine fails
// on the Host, and one that sends requests from a page of its own on the Origin.
func guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		protect(w.Header(), web.Policy)
		switch {
		case !isLoopback(r.Host):
			http.Error(w, "formc play answers only to localhost and 127.0.0.1", http.StatusForbidden)
		case isForeign(r):
			http.Error(w, "formc play answers only to its own page", http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

// assetPolicy keeps an image that is opened by itself from running a script.
const assetPolicy = "default-src 'none'; sandbox"

func protect(header http.Header, policy string) {
	header.Set("Content-Security-Policy", policy+"; frame-ancestors 'none'")
	header.Set("Cross-Origin-Resource-Policy", "same-origin")
	header.Set("Cross-Origin-Opener-Policy", "same-origin")
	header.Set("X-Content-Type-Options", "nosniff")
	header.Set("Referrer-Policy", "same-origin")
	header.Set("Cache-Control", "no-store")
}

// isLoopback takes any port, since a tunnel may change it.
func isLoopback(host string) bool {
	name := (&url.URL{Host: host}).Hostname()
	return strings.EqualFold(name, "localhost") || name == "127.0.0.1" || name == "::1"
}

// isForeign lets another site link to the page, and do nothing else.
func isForeign(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		return origin != "http://"+r.Host
	}
	site := r.Header.Get("Sec-Fetch-Site")
	link := r.Header.Get("Sec-Fetch-Dest") == "document" && r.Method == http.MethodGet && r.URL.Path == "/"
	return (site == "cross-site" || site == "same-site") && !link
}
