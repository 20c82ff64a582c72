package gate

import (
	"fmt"
	"hash/crc32"
	"maps"
	"time"

	"cubby/internal/fault"
	"cubby/internal/platform/disk"
)

// A batch that is held in its middle goes on from there when it is repeated. If its request has gone by then, it would
// begin again. So the gate notes such a batch on the disk, where the note outlasts the request and a restart.

// midwayLifetime lets a person come back the next morning, and tell their agent to try again.
const midwayLifetime = 24 * time.Hour

// midwayBatches are a browser's batches that have been held after their first step, and have not come to their end.
type midwayBatches map[string]midwayBatch

type midwayBatch struct {
	StepsDone int       `json:"stepsDone"`
	At        time.Time `json:"at"`
}

// checksumOf names a batch in the file. It is too short to give away what the steps type.
func (p *Pass) checksumOf(params []byte) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE(fmt.Appendf(nil, "%q %q %s", p.call.Caller.Principal.ID, p.call.Caller.Name, params)))
}

func readMidway(path string) midwayBatches {
	batches := midwayBatches{}
	_ = disk.ReadJSON(path, &batches) // most browsers have no such file
	maps.DeleteFunc(batches, func(_ string, batch midwayBatch) bool { return time.Since(batch.At) > midwayLifetime })
	return batches
}

// noteMidway notes how many steps of the batch have run. With none, it takes the note away.
func (h heldCommand) noteMidway(stepsDone int) error {
	h.gate.midway.Lock()
	defer h.gate.midway.Unlock()
	batches := midwayBatches{}
	maps.Copy(batches, readMidway(h.midwayPath))
	batches[h.checksum] = midwayBatch{stepsDone, time.Now()}
	if stepsDone == 0 {
		delete(batches, h.checksum)
	}
	if len(batches) == 0 {
		return disk.Explain(disk.Remove(h.midwayPath))
	}
	return disk.Explain(disk.WriteJSON(h.midwayPath, batches))
}

// refuseSecondStart is for a batch that has no request to go on from.
func (h heldCommand) refuseSecondStart() error {
	if h.command.Method != "batch" {
		return nil
	}
	batch, hasBegun := readMidway(h.midwayPath)[h.checksum]
	if !hasBegun {
		return nil
	}
	return fault.New(fault.Cancelled, "This call did nothing. The same batch was held at step %d on %s, after its earlier steps had run, and cannot go on from there any more. Read the page, and send only the steps that are left. To do them all again on purpose, send them in two calls.", batch.StepsDone+1, batch.At.Local().Format("2006-01-02 15:04"))
}
