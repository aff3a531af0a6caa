package providers

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/tfwrap/tfwrap/internal/terraform"
	"github.com/tfwrap/tfwrap/internal/terraform/lockfile"
)

// letCLIWarn gives the CLI a part in each provider about which a bare init would warn, so that the
// warning is the CLI's own, in any format. It costs the time of hashing that provider.
func (s *session) letCLIWarn(choices []choice, before *lockfile.File) {
	lockChanges := slices.ContainsFunc(choices, func(c choice) bool {
		_, locked := before.Find(c.Source)
		return !c.configured || !locked || c.role != left && c.changes() || c.role == left && s.Inv.Bool("upgrade")
	})
	// The CLI names such a provider as incomplete only if it sees the lock file change for another.
	stillIncomplete := lockChanges && !s.isReadOnly() && slices.ContainsFunc(choices, choice.staysIncomplete)
	for i := range choices {
		c := &choices[i]
		because := func(reason string) { c.leave(errors.New("provider " + c.Source + ": " + reason)) }
		switch {
		case c.role == left:
		case s.isReadOnly() && c.changes():
			because("the lock file lacks checksums, and is read-only")
		case stillIncomplete && (c.staysIncomplete() || c.changes()):
			because("the lock file changes, and has checksums for this platform alone")
		case c.isUnsigned() && len(lockfile.Checkable(c.prior.Hashes)) == 0:
			if c.role = cached; !s.Store.Holds(c.pkg.dir) {
				because("its mirror has no checksums for other platforms")
			}
		case c.warned:
			if c.role = preinstalled; c.pkg.dir != "" && !slices.Contains(c.prior.Hashes, c.pkg.h1) {
				because("its registry has a warning")
			}
		}
	}
	// The CLI has one plugin cache, and must get the user's if it has a use for that, or a complaint of it.
	users := s.usersCache().Dir
	if users != "" && (!isDir(users) || slices.ContainsFunc(choices, func(c choice) bool { return c.role == left })) {
		for i, c := range choices {
			if c.role == cached {
				choices[i].leave(errors.New("provider " + c.Source + ": its mirror has no checksums for other platforms"))
			}
		}
	}
}

// isUnsigned reports whether the provider is to be installed from a source that vouches for no other platform.
func (c choice) isUnsigned() bool {
	return c.role != left && c.pkg.dir != "" && len(c.pkg.claims.Signed) == 0
}

// staysIncomplete reports whether its entry has, and keeps, only the checksums of that very package.
func (c choice) staysIncomplete() bool {
	return c.isUnsigned() && !c.changes() && len(c.pkg.among(c.prior.Hashes)) == len(c.prior.Hashes)
}

// announce says what the CLI would have said of a provider that it installs.
func (s *session) announce(c choice) {
	whence, remark := "its mirror", ""
	if s.Store.Holds(c.pkg.dir) {
		whence = "the store"
	}
	if c.pkg.claims.Unsigned {
		remark = ". Signature validation was skipped, since the registry has no key for it"
	}
	s.say("%s %s is installed from %s%s", c.Source, c.Version, whence, remark)
	if c.pkg.claims.Expired && s.tofuAtLeast("1.8.0") { // it prints this line as it is, even with -json
		host, name, _ := strings.Cut(c.Source, "/")
		s.print(fmt.Sprintf("[WARN] Provider %s (%s) gpg key expired, this will fail in future versions of OpenTofu\n", name, host))
	}
}

// announceLockFile gives the CLI's notice of a new or changed lock file, which scripts look for. The CLI
// cannot be made to give it for a signed provider without downloading that.
func (s *session) announceLockFile(created bool) {
	product, name := "Terraform", lockfile.Name
	if s.CLI.Name == terraform.Tofu {
		product = "OpenTofu"
	}
	if !s.Inv.Bool("json") && !s.Inv.Bool("no-color") {
		name = "\x1b[1m" + name + "\x1b[0m"
	}
	code, text := "dependencies_lock_changes_info", product+" has made some changes to the provider dependency selections recorded\n"+
		"in the "+lockfile.Name+" file. Review those changes and commit them to your\n"+
		"version control system if they represent changes you intended to make."
	if created {
		code, text = "lock_info", product+" has created a lock file "+name+" to record the provider\n"+
			"selections it made above. Include this file in your version control repository\n"+
			"so that "+product+" can guarantee to make the same selections by default when\n"+
			`you run "`+s.CLI.Name+` init" in the future.`
	}
	if !s.Inv.Bool("json") {
		s.print("\n" + text + "\n")
		return
	}
	message := map[string]string{
		"@level": "info", "@message": text, "@module": s.CLI.Name + ".ui",
		"@timestamp": time.Now().Format("2006-01-02T15:04:05.000000Z07:00"),
	}
	switch {
	case s.CLI.Name == terraform.Terraform:
		message["type"], message["message_code"] = "init_output", code
	case s.tofuAtLeast("1.12.0"):
		message["@message"] = strings.ReplaceAll(text, "\n", " ")
	default:
		message["type"], message["@message"] = "output", "\n"+text
	}
	line, _ := json.Marshal(message) // strings cannot fail
	s.print(string(line) + "\n")
}

func (s *session) print(text string) {
	if s.Output != nil {
		s.emit(func() { _, _ = io.WriteString(s.Output, text) })
	}
}
