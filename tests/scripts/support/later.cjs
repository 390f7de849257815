// Preloaded to set the clock a minute ahead, so that files just written are old enough to be indexed.
const now = Date.now;
Date.now = () => now() + 60_000;
