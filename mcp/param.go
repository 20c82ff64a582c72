package mcp

const maxSafeInteger = 1<<53 - 1

// param is one argument of a tool: both the rule that is enforced and the schema that is published.
type param struct {
	name string
	// kind is a JSON Schema type.
	kind     string
	about    string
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

// schema leaves out what some clients refuse: $schema, format, exclusiveMinimum and lists of types.
func (p param) schema() map[string]any {
	schema := map[string]any{"type": p.kind}
	put := func(key string, value any, wanted bool) {
		if wanted {
			schema[key] = value
		}
	}
	put("description", p.about, p.about != "")
	put("enum", p.choices, p.choices != nil)
	put("pattern", p.pattern, p.pattern != "")
	put("default", p.fallback, p.fallback != nil)
	switch p.kind {
	case "string":
		put("minLength", p.least, p.least > 0)
		put("maxLength", p.most, p.most > 0)
	case "integer", "number":
		put("minimum", p.least, true)
		put("maximum", p.most, p.most > 0)
	case "array":
		put("items", p.items.schema(), true)
		put("minItems", p.least, p.least > 0)
		put("maxItems", p.most, p.most > 0)
	case "object":
		properties, required := map[string]any{}, []string(nil)
		for _, field := range p.fields {
			properties[field.name] = field.schema()
			if field.required {
				required = append(required, field.name)
			}
		}
		put("properties", properties, p.fields != nil)
		put("required", required, required != nil)
	}
	return schema
}
