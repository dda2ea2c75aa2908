// A quoted sentence or keyword leads to its place in the source, and Escape leads back.
// The server marks the places, so no offset is ever counted here, in UTF-16.

const returnButton = document.getElementById("return");
let origin = null;

function follow(link) {
  const first = document.getElementById(link.getAttribute("href").slice(1));
  if (!first) return;
  // A keyword has many places, and each click goes on to the next.
  const places = link.dataset.places ? [...document.getElementsByClassName(link.dataset.places)] : [first];
  const last = link === origin ? places.findIndex((place) => place.classList.contains("reached")) : -1;
  const target = last < 0 ? first : places[(last + 1) % places.length];
  for (const place of document.querySelectorAll(".current")) place.classList.remove("current", "reached");
  for (const place of places) place.classList.add("current");
  target.classList.add("reached");
  target.closest("details")?.setAttribute("open", "");
  target.scrollIntoView({ block: "center" });
  origin = link;
  returnButton.hidden = false;
}

export function forgetLink() {
  origin = null;
  returnButton.hidden = true;
}

function goBack() {
  origin?.focus();
  origin?.scrollIntoView({ block: "nearest" });
  returnButton.hidden = true;
}

document.addEventListener("click", (event) => {
  const link = event.target.closest('a[href^="#"]');
  if (!link) return;
  event.preventDefault();
  follow(link);
});
document.addEventListener("keydown", (event) => event.key === "Escape" && !returnButton.hidden && goBack());
returnButton.addEventListener("click", goBack);
