// Reads messages with the parser in Foxglove Studio's bundle, which Lichtblick has kept unchanged.
// In: [{name, schema, messages}]. Out: the fields that the viewer would offer, by type.
const fs = require("fs");

const bundle = fs.readFileSync(process.argv[2], "latin1");
const start = bundle.indexOf("function parseJsonSchema(");
const source = bundle.slice(start, bundle.indexOf("\n}\n", start) + 2);
const base64 = {
  length: (text) => Buffer.byteLength(text, "base64"),
  decode: (text, target) => Buffer.from(text, "base64").copy(target),
};
const parseJsonSchema = new Function(source.match(/(\w+)\.length\(str\)/)[1], `return ${source}`)(base64);

const offered = {};
for (const { name, schema, messages } of JSON.parse(fs.readFileSync(0, "utf8"))) {
  const { datatypes, postprocessValue } = parseJsonSchema(schema, name);
  messages.forEach((message) => postprocessValue(JSON.parse(message)));
  datatypes.forEach(({ definitions }, type) => (offered[type] = definitions.map((field) => field.name)));
}
console.log(JSON.stringify(offered));
