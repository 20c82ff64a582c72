package window

import (
	"encoding/json"
	"fmt"
	"net/http"
	"path"
)

// wordsIn joins a language's translations, which are kept in a file for each screen.
func wordsIn(language string) (map[string]string, error) {
	folder := path.Join("assets", language)
	files, err := assets.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	all := map[string]string{}
	for _, file := range files {
		content, _ := assets.ReadFile(path.Join(folder, file.Name()))
		var words map[string]string
		if err := json.Unmarshal(content, &words); err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name(), err)
		}
		for english, translation := range words {
			if _, isTaken := all[english]; isTaken {
				return nil, fmt.Errorf("%q is translated twice; what several screens say belongs in common.json", english)
			}
			all[english] = translation
		}
	}
	return all, nil
}

func serveWords(w http.ResponseWriter, r *http.Request) {
	words, err := wordsIn(r.PathValue("language"))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(words)
}
