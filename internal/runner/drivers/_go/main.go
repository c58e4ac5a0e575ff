// The Go target's driver serves the harness protocol for the Forms that forms.go lists.
package main

import (
	"bufio"
	"encoding/binary"
	"io"
	"log"
	"os"
)

// instance answers one request.
type instance = func(op byte, payload []byte) (reply []byte, fault string)

type key struct{ form, instance uint32 }

const opDrop = 7

func main() {
	if err := serve(bufio.NewReader(os.Stdin), os.Stdout); err != io.EOF {
		log.Fatal(err)
	}
}

func serve(in io.Reader, out io.Writer) error {
	instances := map[key]instance{}
	number := binary.LittleEndian.Uint32
	var head [13]byte
	var answer []byte
	for {
		if _, err := io.ReadFull(in, head[:]); err != nil {
			return err
		}
		op, k, payload := head[0], key{number(head[1:]), number(head[5:])}, make([]byte, number(head[9:]))
		if _, err := io.ReadFull(in, payload); err != nil {
			return err
		}
		var reply []byte
		var fault string
		if op == opDrop {
			delete(instances, k)
		} else {
			if instances[k] == nil {
				instances[k] = forms[k.form]()
			}
			reply, fault = instances[k](op, payload)
		}
		answer = appendRun(appendRun(answer[:0], reply), []byte(fault))
		if _, err := out.Write(answer); err != nil {
			return err
		}
	}
}

func appendRun(b, run []byte) []byte {
	return append(binary.LittleEndian.AppendUint32(b, uint32(len(run))), run...)
}
