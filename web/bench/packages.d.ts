// make lint checks the benchmark without its peers, which are 200 MB to install. make bench checks it against their own types.
declare module "@stdlib/*";
declare module "d3-random";
declare module "mathjs/number";
declare module "pyodide";
declare module "webr";
