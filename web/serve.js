// Serves a folder on the loopback address: node serve.js FOLDER PORT

import { createServer } from "node:http";
import { fileOf } from "./host.js";

const [folder = ".", port = "8000"] = process.argv.slice(2);
const server = createServer(async (request, response) => {
  const file = await fileOf(folder, request.url);
  response.writeHead(file ? 200 : 404, { "Content-Type": file?.type ?? "text/plain" }).end(file?.body);
});
server.listen(Number(port), "127.0.0.1", () => console.log(`Open http://127.0.0.1:${port}/`));
