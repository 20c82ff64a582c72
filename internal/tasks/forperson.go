package tasks

import (
	"maps"

	"cubby/internal/lazy"
)

// HiddenText stands for a secret that a step types.
const HiddenText = "••••••"

var (
	secretWords = lazy.Regexp(`(?i)pass(w|code|phrase|\b)|pwd|secret|token|cv[vc]|\bcsc\b|otp\b|\bpin\b|[2m]fa\b|(card|cc).?(n[uo]|code)|(security|verif\w*|sms|one.?time).?code|密码|口令|验证码|校验码|安全码|卡号`)
	cardNumber  = lazy.Regexp(`^\d{4}([ -]?\d{4}){3}$`)
)

// SoundsSecret guesses from a field's name or selector, and its value, where the field itself cannot be seen yet.
func SoundsSecret(name, value string) bool {
	return secretWords().MatchString(name) || cardNumber().MatchString(value)
}

// TypesSecret reports whether the step seems to type a secret.
func (s Step) TypesSecret() bool {
	typed := s.typedArgument()
	return typed != "" && SoundsSecret(s.text("selector"), s.text(typed))
}

// ForPerson hides what the step types, if its field is known to be a secret one or seems so.
func (s Step) ForPerson(isSecret bool) Step {
	if typed := s.typedArgument(); typed != "" && (isSecret || s.TypesSecret()) {
		s.Arguments = maps.Clone(s.Arguments)
		s.Arguments[typed] = HiddenText
	}
	return s
}
