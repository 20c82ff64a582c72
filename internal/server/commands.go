package server

import (
	"encoding/json"
	"net/http"

	"cubby/internal/apiclient"
	"cubby/internal/fault"
	"cubby/internal/lang"
	"cubby/internal/owner"
)

// command serves one of the person's operations to the command line.
func command(o *owner.Owner, route owner.Route) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var answer apiclient.Answer[any]
		if result, err := route.Serve(r.Context(), o, json.NewDecoder(r.Body)); err != nil {
			answer.Code, answer.Message = fault.From(err).Code, lang.Error(err)
		} else {
			answer.Result = result
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(answer)
	}
}
