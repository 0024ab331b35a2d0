// Tells the server which time zone to write times in, for a reader who has chosen none.

const { timeZone } = Intl.DateTimeFormat().resolvedOptions();
document.cookie = `zone=${encodeURIComponent(timeZone)}; path=/; max-age=31536000; samesite=lax`;
