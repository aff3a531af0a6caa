package logread

import (
	"regexp"
	"strings"
	"sync"
)

// address is a resource's address, as any version prints it.
const address = `(?:module\.[\w-]+(?:\[[^\]]*\])?\.)*(?:data\.|ephemeral\.)?[a-z][a-z0-9-]*(?:_[\w-]+\.[\w-]+|\.[a-z_][\w-]*)(?:\[[^\]]*\]|\.\d+)?`

// syntax holds the patterns of the layouts. It is compiled when a line first needs it.
var syntax = sync.OnceValue(func() (s struct {
	escape, stamp, label, level, terraformLog, header, progress, planned, attribute *regexp.Regexp
	success, bullet, with, location, code, inlineWith, inlineBlock, prose, failure  *regexp.Regexp
	markup, narrative, heredoc                                                      *regexp.Regexp
	lookalikes, unescape                                                            *strings.Replacer
},
) {
	// Colour, also after a paste has lost or replaced the escape character.
	s.escape = regexp.MustCompile(`\x1b\][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b_[^\x07]*\x07|\x1b\[[0-9;?]*[A-Za-z]|` +
		`(?:\^\[|←|␛|\x{fffd}|\?|ESC|\\e|\\033|\\x1[bB]|\\u001[bB]|#033)?\[\d{1,2}(?:;\d{1,3})*m`)
	s.stamp = regexp.MustCompile(`^(?:\[?(?:\d{4}[-/]\d\d[-/]\d\d[T ]|\d\d-\w{3}-\d{4} )?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?\]?:?` +
		`(?: \d\d[OE]\+?| std(?:out|err) [FP])?(?:\s|$)|\d+ ?(?:\||\t)|\d+$)`)
	s.label = regexp.MustCompile(`^(?:##\[\w+\]|::(?:error|debug)::(?:stderr: )?|\[terragrunt\] (?:\[[^\]]*\] )?|Step #\d+(?: - "[^"]*")?: ?|` +
		`(?:STDOUT|STDERR|INFO|WARN) +(?:\[[^\]]*\] )?(?:(?:terraform|tofu)[\w.]*: ?)?|(?:terraform|tofu)(?:\.exe)? ?: |` +
		`(?:exit status [12]: )?running ["'].*["'] in ["'][^"]*["']:(?: exit status [12]\b:?)? ?|>(?: |$))`)
	// Markdown, or a comment sign, before an error.
	s.markup = regexp.MustCompile("^((?:`+ ?|#+ ?|\\*\\*|- |// ?)+)(?:Error[: ]|panic: )")
	// What follows a pasted error: a heading, its writer's own words, or code.
	s.narrative = regexp.MustCompile(`^(?:#{1,6} [A-Z]|\*\*[A-Z]|</?details|(?:I|We|My|Our|Any\w*|Has any\w+|Does any\w+|Can (?:any|some)\w+|Thanks?|` +
		`Expected [Bb]ehavio\w+|Actual|Steps to|However|But|Maybe|EDIT|Edit|Not sure|What|Why|How|Is (?:this|there|it)|Here)\b|` +
		`(?:resource|data|provider|module|variable|output|terraform|locals) (?:"[^"]*" )*\{$)`)
	s.heredoc = regexp.MustCompile(`<<-?([A-Z_]+)$`)
	s.level = regexp.MustCompile(`^(?:ERRO\[[^\]]*\] ?|ERROR(?: +|$)(?:\[[^\]]*\] )?(?:(?:terraform|tofu)[\w.]*: ?)?|` +
		`(?:time=(?:"[^"]*"|\S+) )?level=(\w+) (?:[\w-]+=\S+ )*?msg="?)`)
	s.terraformLog = regexp.MustCompile(`^\[(TRACE|DEBUG|INFO|WARN|ERROR|ERR)\] +(?:(?:plugin|provider)[.:] ?(terraform-provider-\S+?):(?: |$))?`)
	s.header = regexp.MustCompile(`^(?:Error [a-z(]|Failed to |\*\*\w+ (?:Error|Failed)\*\*|\d+ error(?:s|\(s\))? occurred|ERROR: |[Ee]rror: )`)
	s.progress = regexp.MustCompile(`^\S.*: (?:Refreshing state|Still [a-z]+|Creating|Modifying|Destroying|Reading|Importing[^.]*|Preparing import|Provisioning with '[\w-]+')\.\.\.|` +
		`^\S+(?: \(.*\))?: (?:Creation|Modifications|Destruction|Read) complete|^(?:Acquiring|Releasing) state lock|^Initializing [a-z ]+\.\.\.|` +
		`^- (?:Finding|Installing|Installed|Reusing|Using|Downloading) |^\$ |^Terraform does not automatically rollback`)
	s.planned = regexp.MustCompile(`^# \S.* (?:will be|must be|has (?:changed|been|moved)|is tainted)|^(?:Terraform|OpenTofu) (?:will perform|used the selected|planned the following)|^(?:Changes to )?Outputs:$`)
	s.attribute = regexp.MustCompile(`^(?:[-+~!]|-/\+|\+/-|<=)? *(?:(?:"[^"]*"|[\w.-]+) += |"(?:[^"\\]|\\.)*"(?: -> .*)?,$|[\w.#%-]+: +"[^"]*" => |(?:resource|data|variable|output|module) ")|^[+~] `)
	s.success = regexp.MustCompile(`^(?:(?:Apply|Destroy) complete!|Plan: \d+ to |No changes\.|\w+(?: \w+)? has been successfully initialized!|Success!)`)
	s.bullet = regexp.MustCompile(`^\* (?:(` + address + `)(?: \((?:destroy|deposed[^)]*)\))?|\S*provider\.\S+|module\.\S+): `)
	s.with = regexp.MustCompile(`^with (\S+|\S+\[".*"\]\S*),$`)
	s.location = regexp.MustCompile(`^on (.+?) line (\d+)(?:, in (.*?))?:?$`)
	s.code = regexp.MustCompile(`^\d+:(?:\s|$)`)
	s.inlineWith = regexp.MustCompile(`\bwith (` + address + `), on `)
	s.inlineBlock = regexp.MustCompile(`\b(resource|data) "([\w-]+)" "([\w-]+)"`)
	s.prose = regexp.MustCompile(`[A-Za-z]+ [a-z]+ [a-z]+|(?:Original|[a-z]) $`)
	s.failure = regexp.MustCompile(`(?i)(?:^|[\s"'(\[])(?:errors?|failed|failure|fatal|cannot|could not|unable to|denied|invalid|exit (?:status|code) [1-9]\d*)(?:$|[\s:.,\]])`)
	// The box characters as code pages 1252 and 437 show them, and characters that look like others.
	s.lookalikes = strings.NewReplacer("â”‚", "│", "â•·", "╷", "â•µ", "╵", "â”œ", "├", "â”€", "─",
		"Γöé", "│", "Γò╖", "╷", "Γò╡", "╵", "Γö£", "├", "ΓöÇ", "─", "¦", "│", "┃", "│",
		"\u00a0", " ", "\ufeff", "", "\u200b", "", "“", `"`, "”", `"`, "‘", "'", "’", "'")
	s.unescape = strings.NewReplacer(`\\`, `\`, `\n`, "\n", `\r`, "", `\t`, " ", `\"`, `"`, `\u001b`, "\x1b", `\x1b`, "\x1b",
		`\u2502`, "│", `\u2577`, "╷", `\u2575`, "╵", `\u003c`, "<", `\u003e`, ">", `\u0026`, "&", "%0A", "\n")
	return s
})
