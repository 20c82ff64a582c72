import {
  Autocomplete,
  Checkbox,
  FormControlLabel,
  MenuItem,
  NativeSelect,
  Radio,
  RadioGroup,
  Rating,
  Select,
  Slider,
  Switch,
  TextField,
  ToggleButton,
  ToggleButtonGroup,
} from "@mui/material";
import { AdapterDayjs } from "@mui/x-date-pickers/AdapterDayjs";
import { DatePicker } from "@mui/x-date-pickers/DatePicker";
import { DateTimePicker } from "@mui/x-date-pickers/DateTimePicker";
import { LocalizationProvider } from "@mui/x-date-pickers/LocalizationProvider";
import { TimePicker } from "@mui/x-date-pickers/TimePicker";
import dayjs from "dayjs";
import { offerReact } from "./react.jsx";
import { choice, fruits, list, number, slider, text, tick } from "./sweep.js";

const typed = (Component, props) => (value, set) => (
  <Component value={value} onChange={(event) => set(event.target.value)} {...props} />
);
const given = (Component, props) => (value, set) => (
  <Component value={value} onChange={(_, next) => set(next)} {...props} />
);
const field = (props) => typed(TextField, { label: "Field", slotProps: { htmlInput: { maxLength: 10 } }, ...props });
const ticked = (Component) => (value, set) => (
  <FormControlLabel label="Agree" control={<Component checked={value} onChange={(_, next) => set(next)} />} />
);
const picker = (Component) => (value, set) => (
  <LocalizationProvider dateAdapter={AdapterDayjs}>
    <Component label="When" value={value} onChange={(next) => set(next)} />
  </LocalizationProvider>
);
const searching = {
  options: fruits,
  sx: { width: 300 },
  renderInput: (params) => <TextField {...params} label="Fruit" />,
};
const each = (draw) => ({ children: fruits.map(draw) });
const start = dayjs("2026-03-01 09:00:00");
const date = { start, format: "MM/DD/YYYY", valid: "01/05/2027", invalid: "2027-01-05", at: "[role=group]" };

offerReact([
  { name: "text", ...text, draw: field() },
  {
    name: "keypress",
    ...number,
    draw: (value, set) => (
      <TextField
        defaultValue={value}
        onKeyPress={({ target, key }) => set(target.value.slice(0, target.selectionStart) + key)}
      />
    ),
  },
  { name: "password", ...text, draw: field({ type: "password" }) },
  { name: "search", ...text, draw: field({ type: "search" }) },
  { name: "textarea", ...text, at: "div", valid: "one\ntwo", draw: field({ multiline: true }) },
  { name: "number", ...number, invalid: "much", draw: field({ type: "number" }) },
  {
    name: "native date",
    start: "2026-03-01",
    valid: "2027-01-05",
    invalid: "05/01/2027",
    draw: field({ type: "date" }),
  },
  {
    name: "colour",
    start: "#000000",
    valid: "#ff8800",
    invalid: "loud",
    draw: field({ type: "color", fullWidth: true }),
  },
  {
    name: "select",
    ...list,
    at: "[role=combobox]",
    refuses: true,
    draw: typed(
      Select,
      each((one) => (
        <MenuItem key={one} value={one}>
          {one}
        </MenuItem>
      )),
    ),
  },
  {
    name: "native select",
    ...list,
    at: "select",
    draw: typed(
      NativeSelect,
      each((one) => <option key={one}>{one}</option>),
    ),
  },
  { name: "autocomplete", ...list, search: "option", draw: given(Autocomplete, searching) },
  {
    name: "multiple",
    ...list,
    start: [],
    search: "option",
    draw: given(Autocomplete, { ...searching, multiple: true }),
  },
  {
    name: "free text",
    ...list,
    search: "text",
    draw: (value, set) => (
      <Autocomplete freeSolo inputValue={value} onInputChange={(event, next) => event && set(next)} {...searching} />
    ),
  },
  { name: "date", ...date, draw: picker(DatePicker) },
  { name: "empty date", ...date, start: null, at: "input", invalid: "13/45/2027", draw: picker(DatePicker) },
  { name: "time", ...date, format: "hh:mm A", valid: "02:30 PM", invalid: "soon", draw: picker(TimePicker) },
  {
    name: "date and time",
    ...date,
    format: "MM/DD/YYYY hh:mm A",
    valid: "01/05/2027 02:30 PM",
    draw: picker(DateTimePicker),
  },
  { name: "checkbox", ...tick, draw: ticked(Checkbox) },
  { name: "switch", ...tick, draw: ticked(Switch) },
  {
    name: "radio",
    ...choice,
    at: "[value=Banana]",
    draw: typed(
      RadioGroup,
      each((one) => <FormControlLabel key={one} value={one} label={one} control={<Radio />} />),
    ),
  },
  {
    name: "toggle",
    ...choice,
    invalid: "yes",
    at: "[value=Banana]",
    draw: given(ToggleButtonGroup, {
      exclusive: true,
      ...each((one) => (
        <ToggleButton key={one} value={one}>
          {one}
        </ToggleButton>
      )),
    }),
  },
  { name: "slider", ...slider, at: "input", draw: given(Slider, { sx: { width: 300 } }) },
  { name: "rating", ...choice, start: 5, kept: "3", at: "[value='3']", draw: given(Rating) },
]);
