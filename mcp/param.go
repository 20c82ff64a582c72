package mcp

const maxSafeInteger = 1<<53 - 1

// param is one argument of a tool: the rule that is enforced, and what is said of it.
type param struct {
	name string
	// kind is a JSON Schema type.
	kind string
	// about is for the reference, and for the error about a wrong value.
	about string
	// hint is for the tool list, which a model pays for on every turn. Most arguments need none.
	hint string
	// isCore says that the core tools publish this argument's bounds, as their contract demands.
	isCore   bool
	required bool
	choices  []string
	pattern  string
	// least and most bound a number, or the length of a string or list. A most of 0 is no bound.
	least, most int64
	fallback    any
	items       *param
	fields      []param
	// read, if set, checks the value in place of the schema.
	read func(value any) (any, error)
	// isURL has the app's rules for addresses applied.
	isURL bool
}

func (p param) must() param {
	p.required = true
	return p
}

func (p param) saying(about string) param {
	p.about = about
	return p
}

func (p param) hinting(hint string) param {
	p.hint = hint
	return p
}

// added marks an argument that a core tool has gained since its contract.
func (p param) added() param {
	p.isCore = false
	return p
}

// schema gives the rules as JSON Schema, with the bounds and defaults of the arguments that inFull picks.
// It leaves out what some clients refuse: $schema, format, exclusiveMinimum and lists of types.
func (p param) schema(inFull func(param) bool) map[string]any {
	isFull := inFull(p)
	schema := map[string]any{"type": p.kind}
	put := func(key string, value any, wanted bool) {
		if wanted {
			schema[key] = value
		}
	}
	put("description", p.hint, p.hint != "")
	put("enum", p.choices, p.choices != nil)
	put("pattern", p.pattern, isFull && p.pattern != "")
	put("default", p.fallback, isFull && p.fallback != nil)
	switch p.kind {
	case "string":
		put("minLength", p.least, isFull && p.least > 0)
		put("maxLength", p.most, isFull && p.most > 0)
	case "integer", "number":
		put("minimum", p.least, isFull)
		put("maximum", p.most, isFull && p.most > 0)
	case "array":
		put("items", p.items.schema(inFull), true)
		put("minItems", p.least, isFull && p.least > 0)
		put("maxItems", p.most, isFull && p.most > 0)
	case "object":
		properties, required := map[string]any{}, []string(nil)
		for _, field := range p.fields {
			properties[field.name] = field.schema(inFull)
			if field.required {
				required = append(required, field.name)
			}
		}
		put("properties", properties, p.fields != nil)
		put("required", required, required != nil)
	}
	return schema
}
