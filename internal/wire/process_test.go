package wire

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"
)

func TestMain(m *testing.M) {
	if os.Getenv("WIRE_TEST_TARGET") != "" {
		echo()
		return
	}
	m.Run()
}

// echo is a target that replies with each payload, unless that tells it to misbehave.
func echo() {
	in := bufio.NewReader(os.Stdin)
	for {
		_, _ = io.CopyN(io.Discard, in, 9)
		payload, err := readRun(in)
		if err != nil {
			return
		}
		fault := ""
		switch string(payload) {
		case "crash":
			fmt.Fprintln(os.Stderr, "last words")
			os.Exit(3)
		case "hang":
			time.Sleep(time.Hour)
		case "fault":
			fault = "range\t7\t12\tgame.form\ta\ttab"
		case "babble":
			fault = "nonsense"
		}
		_, _ = os.Stdout.Write(slices.Concat(AppendInt(nil, len(payload)), payload, AppendInt(nil, len(fault)), []byte(fault)))
	}
}

func startEcho(t *testing.T) *Client {
	t.Helper()
	cmd := exec.Command(os.Args[0])
	cmd.Env = append(os.Environ(), "WIRE_TEST_TARGET=1")
	client, err := Process(cmd)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(client.Close)
	return client
}

func TestExchangeSendsMoreThanThePipesHold(t *testing.T) {
	requests := append(slices.Repeat([]Request{{Payload: bytes.Repeat([]byte("ab"), 1<<20)}}, 3), Request{Payload: []byte("fault")})
	answers, err := startEcho(t).Exchange(t.Context(), requests...)
	if err != nil {
		t.Fatal(err)
	}
	for i, answer := range answers {
		if !bytes.Equal(answer.Reply, requests[i].Payload) {
			t.Errorf("answer %d is not its request's", i)
		}
	}
	if got := answers[3].Fault.String(); got != "game.form:12: fault[range] at tick 7: a\ttab" {
		t.Errorf("got %q", got)
	}
}

func TestAFailingProcessIsReportedAfterItsAnswers(t *testing.T) {
	for payload, want := range map[string]struct {
		err  error
		text string
	}{
		"crash":  {ErrCrashed, "exit status 3\nlast words"},
		"babble": {ErrCrashed, `"nonsense"`},
		"hang":   {ErrHung, "no answer in 100ms"},
	} {
		client := startEcho(t)
		if _, err := client.Exchange(t.Context(), Request{}); err != nil {
			t.Fatal(err)
		}
		if want.err == ErrHung {
			client.Patience = 100 * time.Millisecond
		}
		answers, err := client.Exchange(t.Context(), Request{}, Request{Payload: []byte(payload)}, Request{})
		if len(answers) > 1 || !errors.Is(err, want.err) || !strings.Contains(err.Error(), want.text) {
			t.Errorf("%s: got %d answers and %v", payload, len(answers), err)
		}
		if _, again := client.Exchange(t.Context(), Request{}); !errors.Is(again, want.err) {
			t.Errorf("%s: the next exchange gave %v", payload, again)
		}
	}
}

func TestAMissingProgramIsAnError(t *testing.T) {
	if _, err := Process(exec.Command(t.TempDir() + "/absent")); err == nil {
		t.Error("it started")
	}
}
