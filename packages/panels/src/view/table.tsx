interface TableProps {
  columns: readonly string[];
  /** Only text, as much of it comes from the users of the scheduler's program. */
  rows: readonly (readonly string[])[];
  /** Shown in place of a table with no rows. */
  empty: string;
}

export function Table({ columns, rows, empty }: TableProps) {
  if (rows.length === 0) return <p class="reading">{empty}</p>;
  return (
    <div class="rows">
      <table>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column}>{column}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((cells, row) => (
            <tr key={row}>
              {cells.map((cell, column) => (
                <td key={column}>
                  <div class="cell">{cell}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
