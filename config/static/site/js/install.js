// Without the worker, as on plain HTTP, all that is lost is the offline page.

navigator.serviceWorker?.register("/service-worker.js").catch(() => {});
