// What Element's own build provides, and the interface takes for granted.
globalThis.Buffer = require("buffer/").Buffer;
globalThis.getNormalizedLanguageKeys = (language) => [language.toLowerCase().split(/[-_]/)[0]];
