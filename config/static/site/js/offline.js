// This page stands in at the address that was asked for, so loading it again is trying again.
{
  const standsIn = location.pathname !== "/offline/";
  const again = () => (standsIn ? location.reload() : location.replace("/"));
  document.getElementById("again").addEventListener("click", (event) => {
    event.preventDefault();
    again();
  });
  addEventListener("online", again);
  // The site may be what was away, and a browser has no event for its return.
  const look = () =>
    fetch("/healthz").then(
      ({ ok }) => ok && again(),
      () => {},
    );
  if (standsIn) setInterval(look, 5_000);
}
