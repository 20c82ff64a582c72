import { Autocomplete, FormControlLabel, MenuItem, Radio, RadioGroup, Select, TextField } from "@mui/material";
import { offerReact } from "../kits/react.jsx";
import { fruits, many } from "./data.js";

const select = (multiple) => (value, set) => (
  <Select multiple={multiple} value={value} onChange={(event) => set(event.target.value)} sx={{ width: 300 }}>
    {fruits.map(({ label, disabled }) => (
      <MenuItem key={label} value={label} disabled={disabled}>
        {label}
      </MenuItem>
    ))}
  </Select>
);
const searchable = (options, multiple) => (value, set) => (
  <Autocomplete
    multiple={multiple}
    value={value}
    onChange={(_, next) => set(next)}
    options={options.map(({ label }) => label)}
    getOptionDisabled={(label) => label === "Durian"}
    renderInput={(params) => <TextField {...params} label="Fruit" />}
  />
);

offerReact([
  { name: "select", start: "Apple", draw: select(false) },
  { name: "searchable", start: "Apple", draw: searchable(fruits, false) },
  { name: "multiple", start: ["Apple", "Cherry"], draw: select(true) },
  { name: "multiple searchable", start: ["Apple", "Cherry"], draw: searchable(fruits, true) },
  { name: "long searchable", start: null, draw: searchable(many.slice(0, 300), false) },
  {
    name: "radio",
    start: "Apple",
    draw: (value, set) => (
      <RadioGroup value={value} onChange={(event) => set(event.target.value)}>
        {fruits.map((fruit) => (
          <FormControlLabel key={fruit.label} {...fruit} control={<Radio />} />
        ))}
      </RadioGroup>
    ),
  },
]);
