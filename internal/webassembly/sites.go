package webassembly

import (
	"encoding/json"

	"github.com/formc/formc/internal/flat"
	"github.com/formc/formc/ir"
)

// SitesSection names the custom section that lists the places that can fault.
const SitesSection = "formc.faults"

// site is a flat.Site as that section spells it.
type site struct {
	Kind    ir.FaultKind `json:"kind"`
	File    string       `json:"file"`
	Line    int          `json:"line"`
	Message string       `json:"message"`
}

func sitesSection(sites []flat.Site) code {
	list := make([]site, len(sites))
	for i, s := range sites {
		list[i] = site(s)
	}
	text, _ := json.Marshal(list) // strings and numbers always can be
	return *new(code).name(SitesSection).op(text...)
}

// DecodeSites reads the content of the section SitesSection.
func DecodeSites(content []byte) ([]flat.Site, error) {
	var list []site
	if err := json.Unmarshal(content, &list); err != nil {
		return nil, err
	}
	sites := make([]flat.Site, len(list))
	for i, s := range list {
		sites[i] = flat.Site(s)
	}
	return sites, nil
}
