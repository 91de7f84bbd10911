package laws

import (
	"testing"

	"github.com/nodespec/nodespec/internal/plan"
)

func TestMisuseFindsRulesThatAreMisspeltOrDoNotFit(t *testing.T) {
	type tagged struct {
		Fine    map[string]string `rules:"max=3,dive,keys,labelkey,endkeys,duration=hms"`
		Key     string            `rulse:"required"`
		Stock   string            `validate:"required"`
		Name    string            `rules:"requird"`
		Dialect string            `rules:"cron=quartz"`
		Number  *int32            `rules:"labelkey"`
		NoList  string            `rules:"dive,labelkey"`
		Bound   *int32            `rules:"min=one"`
		NoUnion string            `rules:"exclusive"`
		Reads   string            `nodespec:"reads=Nmme"`
	}
	for _, f := range plan.For[tagged]().Fields {
		if got := misuse(plan.For[tagged](), f); (got == "") != (f.Name == "Fine") {
			t.Errorf("%s: the misuse is %q", f.Name, got)
		}
	}
}
