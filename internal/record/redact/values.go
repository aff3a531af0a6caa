package redact

import (
	"net/netip"
	"slices"
	"sort"
	"strconv"
	"strings"
	"sync"
	"unicode"

	"github.com/tfwrap/tfwrap/internal/sys/secretname"
	"github.com/tfwrap/tfwrap/internal/sys/text"
)

func listed(word, list string) bool { return strings.Contains(list, " "+word+" ") }

// commonWords are too frequent in errors and in names to be hidden, even where one is a password.
const commonWords = " account admin administrator alpha api app application atlantis aws azure backend beta " +
	"bucket canary central changeme ci cloud cluster common config core data database db default demo " +
	"dev development disabled dummy east enabled engineering environment eu example external false " +
	"frontend gcp github global hashicorp helm infra infrastructure integration internal kube kubernetes " +
	"large latest local localhost main management master medium mock monitoring mysql namespace network " +
	"networking none nonprod north null opentofu operations password placeholder platform postgres " +
	"postgresql preprod preview primary private prod production project provider public qa release " +
	"resource root sandbox secondary secret security server service services shared small south stable " +
	"stage staging standard system team terraform test testing token true uat undefined unknown us user " +
	"web west "

// commonForms are values that name a place or a size, and that errors must be able to quote.
var commonForms = text.Pattern(`^(?:` + strings.Join([]string{
	`[a-z]{2}(?:-gov|-iso[a-z]?)?-[a-z]+-\d[a-z]?`,                                                    // an AWS region or zone
	`[a-z]+-(?:north|south|east|west|central)+\d+(?:-[a-z])?`,                                         // Google's
	`(?:north|south|east|west|central)+[a-z]{2,9}\d?|[a-z]{2,11}(?:north|south|east|west|central)\d?`, // Azure's
	`(?:db\.|cache\.)?[a-z]\d[a-z-]*\.\d*(?:nano|micro|small|medium|x?large|metal)`,
	`[a-z]\d[a-z]?-(?:standard|highmem|highcpu|micro|small|medium)(?:-\d+)?|Standard_[A-Z]+\d+\w{0,8}`,
	`v?\d+(?:\.\d+){1,2}(?:-[a-z]+\.?\d*)?`,
	`arn:aws[a-z-]*:[a-z0-9-]+:[a-z0-9-]*:\d*:[\w/:.+=,@*-]+`,
	`(?:ami|vpc|subnet|sg|i|vol)-[0-9a-f]{8,17}`,
	`[a-z]+://[\w.\[\]:-]+/?`, // an endpoint, with no user, path or query
	`(?:[a-z0-9-]+\.)+(?:com|net|org|io|dev|cloud|local|internal|test|invalid|example)(?::\d+)?`,
	`(?:~|\.\.?)?(?:/[a-z0-9_. -]+)+/?`,
}, "|") + `)$`)

// worthHiding weighs the chance that a value is secret against the evidence that hiding it destroys.
func worthHiding(value string, declared bool) bool {
	const shortest, short, long = 4, 6, 8
	if len(value) < shortest || len(value) < short && wordlike(value) && (!declared || !unlikeLanguage(value)) || listed(strings.ToLower(value), commonWords) {
		return false
	}
	if declared {
		return true
	}
	if len(value) < short || len(value) < long && !strings.ContainsAny(value, "0123456789") {
		return false
	}
	return !common(value)
}

func common(value string) bool {
	host, _, _ := strings.Cut(value, "/")
	_, notAddress := netip.ParseAddr(host)
	_, notEndpoint := netip.ParseAddrPort(value)
	_, notNumber := strconv.ParseUint(value, 10, 40) // up to an AWS account's twelve digits
	uncommon := func(word string) bool { return len(word) > 2 && !listed(word, commonWords) }
	return notAddress == nil || notEndpoint == nil || notNumber == nil ||
		wordlike(value) && !slices.ContainsFunc(secretname.Words(value), uncommon) || commonForms().MatchString(value)
}

// wordlike reports whether a value reads like a name that a person chose: words and small numbers.
func wordlike(value string) bool {
	const longestWord, longestNumber = 16, 4
	for part := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(" _-./", r) }) {
		word := strings.TrimRight(part, "0123456789")
		if len(word) > longestWord || len(part)-len(word) > longestNumber {
			return false
		}
		for i, r := range word {
			if !unicode.IsLower(r) && (i > 0 || !unicode.IsUpper(r)) {
				return false
			}
		}
	}
	return true
}

// random reports whether a text changes between cases and digits more often than language does.
func random(text string) bool {
	changes, last := 0, 0
	for i := range len(text) {
		class := 0
		switch c := text[i]; {
		case 'a' <= c && c <= 'z':
			class = 1
		case 'A' <= c && c <= 'Z':
			class = 2
		case '0' <= c && c <= '9':
			class = 3
		}
		if class != 0 && last != 0 && class != last {
			changes++
		}
		last = class
	}
	return changes >= 2 && changes*5 >= len(text)
}

func isWord(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z'
}

// leaf is one string within a list or an object, in JSON or HCL.
type leaf struct{ key, value string }

var leafForm = text.Pattern(`(?:([\w-]+)\s*[:=]\s*|"([^"\\]*)"\s*[:=]\s*)?("(?:[^"\\]|\\.)*")(\s*[:=])?`)

func leavesOf(value string) []leaf {
	if !strings.HasPrefix(value, "{") && !strings.HasPrefix(value, "[") {
		return nil
	}
	var leaves []leaf
	for _, match := range leafForm().FindAllStringSubmatch(value, -1) {
		if isKey := match[4] != ""; isKey {
			continue
		}
		text, err := strconv.Unquote(strings.ReplaceAll(match[3], `\/`, "/"))
		if err != nil {
			text = match[3][1 : len(match[3])-1]
		}
		leaves = append(leaves, leaf{match[1] + match[2], text})
	}
	return leaves
}

var addressForm = text.Pattern(`\b(?:module\.[\w-]+(?:\[[^\]\n]{1,200}\])?\.)*(?:data\.)?[a-z0-9]+_\w+\.[\w-]+(?:\[[^\]\n]{1,200}\])?`)

// addressTest returns a test for whether a span of the text is a proper part of a resource's address.
func addressTest(text string) func(span) bool {
	addresses := sync.OnceValue(func() [][]int { return addressForm().FindAllStringIndex(text, -1) })
	return func(s span) bool {
		all := addresses()
		i := sort.Search(len(all), func(i int) bool { return all[i][1] >= s.end })
		return i < len(all) && all[i][0] < s.start
	}
}
