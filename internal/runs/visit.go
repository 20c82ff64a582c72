package runs

import (
	"cmp"
	"strings"

	"cubby/internal/accounts"
	"cubby/internal/fault"
	"cubby/internal/tasks"
)

// visit does a run's waiting rows in one browser. It reports whether it has put some aside because the task seems wrong.
func (j *job) visit(id string) (isAside bool) {
	waiting := j.waitingIn(id)
	if len(waiting) == 0 || j.holdsBack(id) {
		return len(waiting) > 0
	}
	// One run at a time works in a browser, since two would share its cart, its drafts and its session.
	stored, _ := j.e.turns.LoadOrStore(id, make(chan struct{}, 1))
	turn := stored.(chan struct{})
	select {
	case turn <- struct{}{}:
		defer func() { <-turn }()
	case <-j.wanted.Done():
		return false
	}
	v := visitor{job: j, id: id, taken: j.e.takenElsewhere(j.r, j.caller.Principal, id), refusedSites: map[string]progress{}}
	defer v.giveBack()
	for _, index := range waiting {
		if j.whyStopped() != nil {
			return false
		}
		if j.holdsBack(id) {
			return true
		}
		result, secret := v.try(index)
		j.conclude(index, result, secret)
		if v.isLost {
			j.noteLoss()
			return false
		}
	}
	return false
}

// visitor is a run in one browser.
type visitor struct {
	*job
	id    string
	taken map[mark]progress
	// browser is borrowed for the first row that needs it. notBorrowed says why it could not be.
	browser     Browser
	notBorrowed error
	isLost      bool
	// refusedSites spares later rows an account check that has just failed.
	refusedSites map[string]progress
}

func (v *visitor) giveBack() {
	if v.browser != nil {
		v.browser.GiveBack()
	}
}

func (v *visitor) try(index int) (result progress, secret map[int]bool) {
	it := v.r.Items[index]
	r := &row{job: v.job, index: index, values: v.in.valuesOf(it), secret: map[int]bool{}, digests: v.in.digestsByStep(it)}
	for _, m := range it.marks(r.digests...) {
		if result, isTaken := v.taken[m]; isTaken {
			return result, nil
		}
	}
	sites := sitesOf(v.in.Steps, r.values)
	if result, isRefused := v.refusedSites[sites]; isRefused {
		return result, nil
	}
	if v.browser == nil && v.notBorrowed == nil {
		// A session of its own keeps the run from the caller's tab, and one account from what was copied in another.
		caller := v.caller
		caller.Session = caller.Principal.ID + "/" + v.r.id + "/" + v.id
		v.browser, v.notBorrowed = v.e.tools.Borrow(v.wanted, caller, v.id, v.in.Steps)
	}
	if v.notBorrowed != nil {
		return r.stoppedBy(v.notBorrowed), nil
	}
	// A new tab for each row has no dialog or half-filled form left from the last.
	tab, err := v.browser.OpenTab(v.wanted)
	if err != nil {
		result = r.stoppedBy(err)
	} else {
		defer tab.Close()
		result = r.do(tab)
	}
	v.isLost = result.Error != nil && isLoss(result.Error.Code)
	code := r.cause
	wasRefusedByCheck := result.Outcome == SignedOut || code == fault.OtherAccount || code == fault.AccountUnknown
	if wasRefusedByCheck && !strings.Contains(sites, unknownSite) {
		v.refusedSites[sites] = progress{Outcome: outcomeOf(code), Error: r.plainError, FailedStep: result.FailedStep}
	}
	return result, r.secret
}

// unknownSite stands for the site of an address that an earlier step will give.
const unknownSite = "?"

func sitesOf(steps []tasks.Step, values tasks.Values) string {
	var sites []string
	for _, step := range steps {
		if step.Arguments["url"] == nil {
			continue
		}
		sites = append(sites, cmp.Or(accounts.SiteOf(addressOf(step, values)), unknownSite))
	}
	return strings.Join(sites, " ")
}
