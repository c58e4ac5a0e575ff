package wire

import (
	"bufio"
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"time"
)

// grace is how long a process that has closed its output may take to exit.
const grace = 2 * time.Second

// Process starts a command that speaks the harness protocol, and gives its client.
func Process(cmd *exec.Cmd) (*Client, error) {
	// Unlike StdoutPipe's, this pipe can still be read after the process has exited.
	output, childOutput, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	p := &process{cmd: cmd, output: output, reader: bufio.NewReaderSize(output, 1<<16), exited: make(chan struct{})}
	cmd.Stdout, cmd.Stderr, cmd.WaitDelay = childOutput, &p.complaints, grace
	if p.input, err = cmd.StdinPipe(); err == nil {
		err = cmd.Start()
	}
	if err = errors.Join(err, childOutput.Close()); err != nil {
		return nil, errors.Join(err, output.Close())
	}
	go func() {
		_ = cmd.Wait() // ProcessState tells how it ended
		close(p.exited)
	}()
	return &Client{Patience: DefaultPatience, transport: p}, nil
}

type process struct {
	cmd        *exec.Cmd
	input      io.WriteCloser
	output     io.Closer
	reader     *bufio.Reader
	exited     chan struct{}
	complaints head // not to be read before exited is closed
}

func (p *process) exchange(_ context.Context, requests []Request, answers chan<- Answer) error {
	var b []byte
	for _, r := range requests {
		b = AppendInt(AppendInt(append(b, byte(r.Op)), r.Form), r.Instance)
		b = append(AppendInt(b, len(r.Payload)), r.Payload...)
	}
	// Writing while we read keeps both pipes from filling. If the write fails, so will a read.
	go func() { _, _ = p.input.Write(b) }()
	for range requests {
		answer, err := ReadAnswer(p.reader)
		if err != nil {
			return p.crash(err)
		}
		answers <- answer
	}
	return nil
}

// ReadAnswer reads one answer of the harness protocol.
func ReadAnswer(r io.Reader) (Answer, error) {
	reply, err := readRun(r)
	if err != nil {
		return Answer{}, err
	}
	text, err := readRun(r)
	if err != nil {
		return Answer{}, err
	}
	fault, err := parseFault(string(text))
	return Answer{reply, fault}, err
}

// readRun trusts a large length only as far as the bytes arrive.
func readRun(r io.Reader) ([]byte, error) {
	var prefix [4]byte
	if _, err := io.ReadFull(r, prefix[:]); err != nil {
		return nil, err
	}
	size := int64(binary.LittleEndian.Uint32(prefix[:]))
	if size <= 1<<20 {
		run := make([]byte, size)
		_, err := io.ReadFull(r, run)
		return run, err
	}
	var run bytes.Buffer
	_, err := io.CopyN(&run, r, size)
	return run.Bytes(), err
}

func (p *process) crash(cause error) error {
	if errors.Is(cause, ErrMalformed) {
		return fmt.Errorf("%w: %w", ErrCrashed, cause)
	}
	select {
	case <-p.exited:
	case <-time.After(grace):
		return fmt.Errorf("%w: it closed its output", ErrCrashed)
	}
	if said := bytes.TrimSpace(p.complaints); len(said) > 0 {
		return fmt.Errorf("%w: %v\n%s", ErrCrashed, p.cmd.ProcessState, said)
	}
	return fmt.Errorf("%w: %v", ErrCrashed, p.cmd.ProcessState)
}

// close ignores errors, which only say that the process has gone already.
func (p *process) close() {
	_ = p.input.Close()
	_ = p.cmd.Process.Kill()
	_ = p.output.Close()
}

// head keeps the start of what is written to it.
type head []byte

func (h *head) Write(b []byte) (int, error) {
	const room = 4096
	*h = append(*h, b[:min(len(b), room-len(*h))]...)
	return len(b), nil
}
