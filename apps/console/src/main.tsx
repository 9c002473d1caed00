import '@mantine/core/styles.css';
import '@mantine/notifications/styles.css';
import './styles.css';
import { MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { BrowserRouter } from 'react-router';
import { consoleHref, TAB_WORKSPACE } from './api/place.js';
import { queryClient } from './api/query-client.js';
import { App } from './shell/app.js';
import { colorVariables, theme } from './theme.js';

const nonce = document.querySelector<HTMLElement>('meta[name=style-nonce]')?.nonce ?? '';
// The scroll lock of dialogs looks for its nonce under this name.
Object.assign(window, { __webpack_nonce__: nonce });

const root = document.getElementById('root');
if (!root) throw new Error('The page has no root element.');

createRoot(root).render(
  <StrictMode>
    <MantineProvider
      theme={theme}
      cssVariablesResolver={colorVariables}
      defaultColorScheme="auto"
      getStyleNonce={() => nonce}
    >
      <QueryClientProvider client={queryClient}>
        <BrowserRouter basename={consoleHref(TAB_WORKSPACE, '')}>
          <Notifications position="bottom-right" limit={3} />
          <App />
        </BrowserRouter>
      </QueryClientProvider>
    </MantineProvider>
  </StrictMode>,
);
