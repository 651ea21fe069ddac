// Sending a form from a page that may have been open for a long time.
class SignedOut extends Error {}
class DiskFull extends Error {}

// Signing in on another tab changes the token that this page's forms carry.
async function refreshToken() {
  const reply = await fetch(location.href, { signal: AbortSignal.timeout(10_000) });
  if (!reply.ok) throw new Error(reply.statusText);
  const page = new DOMParser().parseFromString(await reply.text(), "text/html");
  const token = page.querySelector("[name=csrfmiddlewaretoken]");
  if (!token) throw new SignedOut();
  for (const field of document.getElementsByName(token.name)) field.value = token.value;
}

// Returns the server's JSON answer. After `SignedOut` nothing was done; after any other error, the
// form may or may not have arrived.
async function postForm(form, url, fields = {}, again = true) {
  const body = new FormData(form);
  Object.entries(fields).forEach(([name, value]) => body.set(name, value));
  const reply = await fetch(url, {
    method: "POST",
    body,
    headers: { Accept: "application/json" },
    keepalive: true,
    redirect: "manual",
    signal: AbortSignal.timeout(10_000),
  });
  if (reply.type === "opaqueredirect") throw new SignedOut();
  if (reply.status === 403 && again) {
    await refreshToken();
    return postForm(form, url, fields, false);
  }
  if (reply.status === 507) throw new DiskFull((await reply.json()).text);
  if (!reply.ok) throw new Error(reply.statusText);
  return reply.json();
}
