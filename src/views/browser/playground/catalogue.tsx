import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { levelOf } from '../../../policy/compile.ts';
import type { Guard } from '../../../policy/guards/guard.ts';
import { GUARDS } from '../../../policy/guards/index.ts';
import { recommended } from '../../../policy/policy.ts';
import { Badge } from '../parts.tsx';
import { Example, type ExampleProps } from './example.tsx';

export function Catalogue(props: ExampleProps): VNode {
  const [query, setQuery] = useState('');
  const guards = GUARDS.filter(({ id, reason, stops }) =>
    [id, reason, ...stops].join('\n').toLowerCase().includes(query.trim().toLowerCase()),
  );
  return (
    <>
      <div class="cluster">
        <p class="muted">
          {guards.length} of {GUARDS.length} built-in guards, at the levels your policy gives them.
        </p>
        <input
          type="search"
          class="push"
          aria-label="Search guards"
          placeholder="Search"
          value={query}
          onInput={({ currentTarget }): void => setQuery(currentTarget.value)}
        />
      </div>
      <div class="card ruled">
        {guards.map((guard) => (
          <Entry key={guard.id} {...props} guard={guard} />
        ))}
      </div>
    </>
  );
}

function Entry({ guard, ...props }: ExampleProps & { guard: Guard }): VNode {
  const [isOpen, setOpen] = useState(false);
  const { id, reason, instead, stops, spares } = guard;
  return (
    <details class="padded" onToggle={({ currentTarget }): void => setOpen(currentTarget.open)}>
      <summary>
        <Badge tone={levelOf(guard, props.policy ?? recommended)} />{' '}
        <code>
          <b>{id}</b>
        </code>{' '}
        <span class="muted small">{reason}</span>
      </summary>
      {isOpen && (
        <div class="stack entry">
          <p class="small">Instead: {instead}.</p>
          <div class="columns">
            {Object.entries({ Stops: stops, Spares: spares }).map(([title, commands]) => (
              <div key={title}>
                <h3 class="label">{title}</h3>
                {commands.map((command) => (
                  <Example key={command} {...props} command={command} />
                ))}
              </div>
            ))}
          </div>
        </div>
      )}
    </details>
  );
}
