//go:build unix

package cluster

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"go.temporal.io/sdk/activity"
	"go.temporal.io/sdk/testsuite"
	"go.temporal.io/sdk/worker"
	"go.temporal.io/sdk/workflow"

	"github.com/formc/formc/internal/cluster/store"
	"github.com/formc/formc/internal/must"
	"github.com/formc/formc/internal/work"
)

func TestRoundsContinueAsNewAndALateFollowerGetsThemAll(t *testing.T) {
	s := newStudio(t)
	s.impostor("v1", "amd64")
	job := work.Job{Protocol: work.Protocol, Command: "replay", Needs: []work.Need{{Target: "wasm"}}}
	var units []work.Unit
	var want []string
	for i := range 8 {
		units, want = append(units, work.Unit{Name: fmt.Sprint(i), Error: "unreadable"}), append(want, fmt.Sprint(i))
	}
	names := func(request work.Request, units ...work.Unit) (id string, got []string) {
		for event := range s.serve(request, units, 3) {
			id += event.Started
			for _, result := range event.Results {
				got = append(got, result.Name)
			}
			if event.End != nil && event.End.Error != "" {
				t.Error(event.End.Error)
			}
		}
		return id, got
	}
	id, live := names(work.Request{Version: "v1", Start: &job}, units...)
	if _, late := names(work.Request{Attach: id}); !slices.Equal(live, want) || !slices.Equal(late, want) {
		t.Errorf("the results were %v, and later %v", live, late)
	}
	var last struct{ Events []struct{ EventType string } }
	s.check(shared.Ask(&last, "workflow", "show", "--workflow-id", id))
	if scheduled := strings.Count(fmt.Sprint(last), "ACTIVITY_TASK_SCHEDULED"); scheduled != 2 {
		t.Errorf("the last of three rounds has %d activities", scheduled)
	}
}

func TestABatchOverWhichWorkersKeepDyingFailsItsOwnUnits(t *testing.T) {
	s := &session{store: must.Get(store.Open(t.Context(), t.TempDir())), events: json.NewEncoder(io.Discard)}
	s.Work = &work.Offer{Program: "must not be started", Cores: 1}
	batch := must.Get(put(t.Context(), s.store, []work.Unit{{Name: "a.log"}}))
	env := new(testsuite.WorkflowTestSuite).NewTestActivityEnvironment()
	env.RegisterActivityWithOptions(newMachine(s).activity((*core).batch), activity.RegisterOptions{Name: batchName})
	env.SetHeartbeatDetails(mostLosses)
	var done receipt
	if err := must.Get(env.ExecuteActivity(batchName, task{Plan: must.Get(put(t.Context(), s.store, plan{Batches: []store.Hash{batch}}))})).Get(&done); err != nil {
		t.Fatal(err)
	}
	if results := must.Get(get[[]work.Result](t.Context(), s.store, done.Object)); len(results) != 1 || !strings.HasPrefix(results[0].Error, "a.log: it was given up") {
		t.Errorf("got %+v", results)
	}
}

func TestTheLargestPayloadGetsNoWarning(t *testing.T) {
	hash := store.Hash(strings.Repeat("f", 64))
	largest := task{hash, closing, 1 << 30, hash, slices.Repeat([]receipt{{1 << 30, hash, true}}, mostBatches)}
	if size := len(must.Get(json.Marshal(largest))); size > 128<<10 {
		t.Errorf("it has %d bytes", size)
	}
}

const samples = "../../frozen/formats/campaign.v1"

// The objects of a small campaign over logs, as this version of the protocol has them.
func TestTheStoredObjectsKeepTheirFormat(t *testing.T) {
	s := must.Get(store.Open(t.Context(), t.TempDir()))
	keepsFormat[plan](t, s, "plan")
	keepsFormat[[]work.Unit](t, s, "batch")
	keepsFormat[[]work.Result](t, s, "results")
	keepsFormat[page](t, s, "page")
	later := must.Get(s.Put(t.Context(), []byte(`{"Protocol":2,"Content":"anything"}`)))
	if _, err := get[plan](t.Context(), s, later); err == nil || !strings.Contains(err.Error(), "has version 2") {
		t.Errorf("an object of a later version gave %v", err)
	}
}

func keepsFormat[T any](t *testing.T, s *store.Store, name string) {
	hash := must.Get(s.Put(t.Context(), must.Get(os.ReadFile(filepath.Join(samples, name+".json")))))
	if again := must.Get(put(t.Context(), s, must.Get(get[T](t.Context(), s, hash)))); again != hash {
		t.Errorf("the %s is now written as %s", name, must.Get(s.Get(t.Context(), again)))
	}
}

// Workers of different versions share the workflow's queue, so each must replay what another has begun.
// A change that fails this needs a new work.Protocol, and new samples.
func TestTheWorkflowReplaysItsRecordedHistories(t *testing.T) {
	replayer := worker.NewWorkflowReplayer()
	replayer.RegisterWorkflowWithOptions(campaign, workflow.RegisterOptions{Name: campaignName})
	for _, name := range []string{"logs", "search"} {
		if err := replayer.ReplayWorkflowHistoryFromJSONFile(logger{&session{}}, filepath.Join(samples, name+".history.json")); err != nil {
			t.Errorf("%s: %v", name, err)
		}
	}
}
