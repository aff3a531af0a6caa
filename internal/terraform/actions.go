package terraform

// Actions is a set of the things that Terraform does to a resource.
type Actions uint8

// The actions. A replacement is Create and Delete.
const (
	Create Actions = 1 << iota
	Update
	Delete
	Read
	// Refresh has no end in Terraform's text output.
	Refresh
	Import
	Open

	// Changes are the actions that change infrastructure.
	Changes = Create | Update | Delete
)

// Has reports whether any of these actions is in the set.
func (a Actions) Has(these Actions) bool { return a&these != 0 }

// Doing names the first action of the set, in the order above: "creating".
func (a Actions) Doing() string {
	for i, word := range []string{"creating", "updating", "destroying", "reading", "refreshing", "importing", "opening"} {
		if a.Has(1 << i) {
			return word
		}
	}
	return "working on"
}
