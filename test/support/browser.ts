import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Browser, chromium } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { workspace } from './workspace.ts';

const OFFLINE = ['--disable-quic', '--disable-background-networking', '--disable-component-update', '--disable-sync'];

/** Starts Chromium for a test file. Each page fails its test if it logs an error or asks for anything but itself. */
export function sharedBrowser() {
  let browser: Browser;
  let cleanUp: () => void;
  beforeAll(async () => {
    const executablePath = process.env.PATH?.split(':')
      .map((directory) => join(directory, 'chromium'))
      .find(existsSync);
    if (!executablePath) throw new Error('These tests need chromium on PATH.');
    const { env } = workspace({}, (remove) => {
      cleanUp = remove;
    });
    browser = await chromium.launch({ executablePath, env, args: ['--disable-gpu', ...OFFLINE] });
  }, 60_000);
  afterAll(async () => {
    await browser?.close();
    cleanUp?.();
  });

  return async (url: string, viewport = { width: 1280, height: 900 }) => {
    const page = await browser.newPage({ viewport });
    const faults: string[] = [];
    page.on('pageerror', (error) => faults.push(error.message));
    page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    page.on('request', (request) => request.isNavigationRequest() || faults.push(request.url()));
    onTestFinished(async () => {
      await page.close();
      expect(faults).toEqual([]);
    });
    page.setDefaultTimeout(20_000);
    await page.goto(url);
    return page;
  };
}
