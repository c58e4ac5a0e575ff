package netplay_test

import (
	"encoding/binary"
	"encoding/hex"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/formc/formc/internal/formtest"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/netplay"
	"github.com/formc/formc/internal/netplay/peer"
	"github.com/formc/formc/internal/wire"
)

// streamTo gives all that the hub says to one of the sample's peers with a reliable line.
func streamTo(index string) (stream []byte) {
	for line := range strings.Lines(string(must.Get(os.ReadFile("../../frozen/formats/netplay.v1.txt")))) {
		if fields := strings.Fields(line); fields[1] == index && fields[2] == "<" {
			packet := peer.Buffer{Data: must.Get(hex.DecodeString(fields[3]))}
			packet.Hold(len(packet.Data))
			packet.Count()
			packet.Count()
			stream = append(stream, packet.Data[packet.At:]...)
		}
	}
	return stream
}

type void struct{}

func (void) Connect()    {}
func (void) Send([]byte) {}

// FuzzAHubsWords gives a peer any stream, and then the same bytes as a packet. The
// translated peer checks no index, so here Go must find every one within bounds.
func FuzzAHubsWords(f *testing.F) {
	rules := compile(f, formtest.File(f, "../../frozen/formats/netplay.form"))
	f.Add(streamTo("1"))
	f.Add(streamTo("2"))
	f.Add([]byte("A\x01\x00D\x03\x00\x0a\x01E\x03\x06no"))
	f.Fuzz(func(t *testing.T, stream []byte) {
		client := must.Get(netplay.NewClient(rules))
		defer func() { _ = client.Close() }()
		client.Join(void{}, true, netplay.Options{Seat: peer.AnySeat, Start: wire.Start{}})
		now, input := 0, func() []byte { return rules.Peer.Idle }
		client.Run(now, input)
		for part := range slices.Chunk(stream, 20) {
			client.Deliver(append(binary.AppendUvarint([]byte{0}, uint64(now)), part...))
			now += len(part)
			client.Run(now, input)
			if client.Reason == 0 && client.Predicted() > client.Confirmed()+client.Window() {
				t.Fatalf("it has predicted from tick %d to %d", client.Confirmed(), client.Predicted())
			}
		}
		client.Deliver(stream)
		client.Run(now, input)
		if client.Run(now+60_000, input); client.Reason == 0 {
			t.Error("it has not given up on a silent hub")
		}
	})
}
