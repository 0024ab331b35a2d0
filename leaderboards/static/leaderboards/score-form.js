// Asks about a tie or an impossible score as it is typed, so that no connection is needed for it.
// The server asks the same. Enter goes on to the next question, and after the last one it sends.

const scoreForm = () => document.getElementById("scores");

/** The fields of each seat that has not forfeited. */
export const playing = (form) => rows(form).filter(({ absent }) => !absent.checked);

function rows(form) {
  return [...form.querySelectorAll("[name^=score]")].map((score, seat) => ({
    score,
    place: form.elements[`place${seat}`],
    absent: form.elements[`absent${seat}`],
  }));
}

export function askQuestions(form = scoreForm()) {
  if (!form) return;
  const typed = playing(form).filter(({ score }) => score.value !== "");
  const scores = typed.map(({ score }) => Number(score.value));
  for (const { score, place, absent } of rows(form)) {
    score.disabled = absent.checked;
    score.required = true;
    const own = absent.checked || score.value === "" ? Number.NaN : Number(score.value);
    const first = 1 + scores.filter((other) => other > own).length;
    const level = scores.filter((other) => other === own).length;
    place.required = level > 1;
    place.parentElement.hidden = level < 2;
    for (const option of [...place.options].slice(1)) {
      option.hidden = level < 2 || option.value < first || option.value >= first + level;
      option.disabled = option.hidden;
    }
    if (place.selectedOptions[0]?.disabled) place.value = "";
  }
  form.querySelector("#tie").hidden = !form.querySelector("#tie select:required");
  const question = form.querySelector("#implausible");
  const { least, most } = question.dataset;
  const odd = scores.some((score) => score < Number(least) || score > Number(most));
  question.hidden = !odd;
  form.elements.checked.required = odd;
  form.elements.checked.checked &&= odd;
}

function moveTo(field) {
  field.focus();
  field.select?.();
}

document.addEventListener("input", ({ target }) => target.form === scoreForm() && askQuestions());

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key !== "Enter" || !target.matches("#scores :is(input, select)")) return;
  event.preventDefault();
  const asked = [...target.form.querySelectorAll(":required:enabled")];
  const next = asked[asked.indexOf(target) + 1];
  if (next) moveTo(next);
  else target.form.requestSubmit(target.form.querySelector("button"));
});

askQuestions();
const first = document.querySelector("#scores[data-autofocus] :required:enabled");
if (first) moveTo(first);
// What the table has reported comes first. On a phone, the focus would scroll past it.
if (first && document.querySelector("#versions[data-first]")) scrollTo(0, 0);
