package events

import "testing"

func TestASubscriberCanLeaveDuringAnEvent(t *testing.T) {
	var bus Bus
	var leave func()
	heard := ""
	leave = bus.Subscribe(func(Event) {
		heard += "a"
		leave()
	})
	bus.Subscribe(func(Event) { heard += "b" })
	bus.Publish(RulesChanged{})
	bus.Publish(RulesChanged{})
	if heard != "abb" {
		t.Error(heard)
	}
}
