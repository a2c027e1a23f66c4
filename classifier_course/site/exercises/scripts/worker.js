// Starts Pyodide, then passes each answer to in_page.check and its feedback back.
self.onmessage = async ({ data }) => {
  try {
    const check = await start(data);
    self.onmessage = ({ data }) => {
      try {
        postMessage({ feedback: check(...data) });
      } catch {
        postMessage({}); // Python itself has crashed
      }
    };
    postMessage({ loaded: true });
  } catch {
    postMessage({ loaded: false });
  }
};

async function start({ folder, packages, sizes, afresh }) {
  const address = (name) => new URL(folder + name, location.href).href;
  watchDownloads(sizes, afresh);
  const archives = packages.map(async (name) => (await fetch(address(name))).arrayBuffer());
  const query = afresh ? `?${Date.now()}` : "";
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    ["pyodide.js", "pyodide.asm.js"].map((name) => import(address(name) + query)),
  );
  const pyodide = await loadPyodide({
    indexURL: address(""),
    createPyodideModule,
    jsglobals: {}, // an answer has no business with the browser
    stdin: () => null,
  });
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of await Promise.all(archives)) {
    pyodide.unpackArchive(archive, "zip", { extractDir });
  }
  return pyodide.pyimport("in_page").check;
}

// Pyodide reports no progress, and waits for ever if its own download fails.
function watchDownloads(sizes, afresh) {
  const total = Object.values(sizes).reduce((sum, size) => sum + size);
  const fail = () => postMessage({ loaded: false });
  let arrived = 0;

  async function count(response, size) {
    const reader = response.body.getReader();
    let own = 0;
    for (let chunk; (chunk = (await reader.read()).value); ) {
      own += chunk.length;
      arrived += chunk.length;
      postMessage({ share: arrived / total });
    }
    if (!response.ok || own !== size) fail(); // such as a network's sign-in page
  }

  const plainFetch = fetch;
  self.fetch = (address) => {
    const pending = plainFetch(address, { cache: afresh ? "reload" : "default" });
    const size = sizes[String(address).split("/").pop()];
    pending.then((response) => count(response.clone(), size)).catch(fail);
    return pending;
  };
}
