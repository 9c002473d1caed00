// Loaded into the server before it starts. Writes what Express really serves, with each route's declared rule.
import { readdirSync, writeFileSync } from 'node:fs';
import { Server } from 'node:http';

const BUILD = new URL('../../dist/apps/api/src/', import.meta.url);
const tidy = (path) => `/${path}`.replace(/\/+/g, '/').replace(/(.)\/$/, '$1');

async function declaredRules() {
  const { RequestMethod } = await import('@nestjs/common');
  const { ACCESS_RULE } = await import(new URL('access/index.js', BUILD));
  const rules = new Map();
  for (const file of readdirSync(BUILD, { recursive: true }).filter((name) => name.endsWith('.controller.js'))) {
    for (const controller of Object.values(await import(new URL(file, BUILD)))) {
      if (!controller?.prototype || !Reflect.hasMetadata('path', controller)) continue;
      for (const { value: handler } of Object.values(Object.getOwnPropertyDescriptors(controller.prototype))) {
        if (!handler || !Reflect.hasMetadata('method', handler)) continue;
        const method = RequestMethod[Reflect.getMetadata('method', handler)];
        const rule = Reflect.getMetadata(ACCESS_RULE, handler) ?? Reflect.getMetadata(ACCESS_RULE, controller);
        const [bases, paths] = [controller, handler].map((target) => [Reflect.getMetadata('path', target)].flat());
        for (const base of bases) for (const path of paths) rules.set(`${method} ${tidy(`${base}/${path}`)}`, rule);
      }
    }
  }
  return rules;
}

const { listen } = Server.prototype;
Server.prototype.listen = function (...args) {
  const { stack } = this.listeners('request')[0].router;
  void declaredRules().then((rules) => {
    const routes = stack.flatMap(({ route, slash, name }) => {
      // Middleware under a path of its own would serve whatever it likes there.
      if (!route) return slash ? [] : [{ name: `middleware ${name}` }];
      const path = tidy(route.path);
      return Object.keys(route.methods).map((verb) => {
        const method = verb.toUpperCase();
        return { method, path, name: `${method} ${path}`, rule: rules.get(`${method} ${path}`) };
      });
    });
    writeFileSync(process.env.ROUTES_FILE, JSON.stringify(routes));
    listen.apply(this, args);
  });
  return this;
};
